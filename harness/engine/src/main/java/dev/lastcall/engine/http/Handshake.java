package dev.lastcall.engine.http;

import dev.lastcall.engine.load.Dispatch;
import dev.lastcall.history.Task;
import dev.lastcall.scenario.WebSocket;
import java.net.URI;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.eclipse.jetty.client.Request;
import org.eclipse.jetty.client.Result;
import org.eclipse.jetty.websocket.core.FrameHandler;
import org.eclipse.jetty.websocket.core.client.CoreClientUpgradeRequest;
import org.eclipse.jetty.websocket.core.client.WebSocketCoreClient;

/** The request that opens a task's WebSocket. It ends the task if none opens. */
final class Handshake extends CoreClientUpgradeRequest {
  /** Jetty takes a whole URI, which allows less in a path than a request does. */
  private static final Pattern NOT_IN_A_URI = Pattern.compile("[^\\w!$&'()*+,;=:@/?%.~-]+");

  private final Dispatch task;
  private final WebSocket socket;
  private final Conversation conversation;
  private final SocketEnding ending;

  Handshake(
      WebSocketCoreClient client,
      Dispatch task,
      WebSocket socket,
      String path,
      Conversation conversation,
      SocketEnding ending) {
    super(client, uri(task, socket, path));
    this.task = task;
    this.socket = socket;
    this.conversation = conversation;
    this.ending = ending;
    timeout(socket.patience().toMillis(), TimeUnit.MILLISECONDS);
    listener(
        new Request.Listener() {
          @Override
          public void onBegin(Request request) {
            task.writingBegins();
          }

          @Override
          public void onSuccess(Request request) {
            task.writingEnds();
          }
        });
  }

  private static URI uri(Dispatch task, WebSocket socket, String path) {
    return URI.create(
        (socket.tls() ? "wss://" : "ws://")
            + task.to().authority()
            + NOT_IN_A_URI.matcher(path).replaceAll(found -> RequestTemplate.inUrl(found.group())));
  }

  @Override
  public FrameHandler getFrameHandler() {
    return conversation;
  }

  @Override
  public void onComplete(Result result) {
    int status = result.getResponse().getStatus();
    if (status >= 200) {
      ending.turnedAway(status);
    } else if (result.isFailed() && status == WebSocket.OPENED) {
      ending.garbled(result.getFailure());
    } else if (result.isFailed()) {
      Task.Trouble trouble =
          Troubles.of(task, result.getRequest(), result.getFailure(), false, socket.protocol());
      ending.unopened(trouble);
    }
    super.onComplete(result);
  }
}
