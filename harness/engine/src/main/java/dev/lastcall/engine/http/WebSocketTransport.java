package dev.lastcall.engine.http;

import dev.lastcall.engine.load.Dispatch;
import dev.lastcall.engine.load.ReplyRule;
import dev.lastcall.engine.load.TaskValues;
import dev.lastcall.engine.load.Transport;
import dev.lastcall.engine.load.Wiring;
import dev.lastcall.engine.probe.ProbeAgent;
import dev.lastcall.history.Answer;
import dev.lastcall.history.Task;
import dev.lastcall.scenario.Outcomes;
import dev.lastcall.scenario.WebSocket;
import dev.lastcall.scenario.Words;
import dev.lastcall.scenario.Workload;
import java.util.Map;
import java.util.TreeMap;
import org.eclipse.jetty.client.HttpClient;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.util.component.LifeCycle;
import org.eclipse.jetty.websocket.core.WebSocketComponents;
import org.eclipse.jetty.websocket.core.client.WebSocketCoreClient;
import org.jspecify.annotations.Nullable;

/** Opens a WebSocket for each task of a workload. */
final class WebSocketTransport implements Transport {
  private final HttpClient http = JettyClients.http1(true);
  private final WebSocketCoreClient client;
  private final WebSocket socket;
  private final RequestTemplate handshake;
  private final @Nullable MessageText message;
  private final @Nullable ReplyRule rule;
  private final boolean synchronous;
  private final TrialAdvice advice;

  WebSocketTransport(Workload workload, Wiring wiring) {
    socket = (WebSocket) workload.submit();
    handshake =
        RequestTemplate.of(workload.with(Workload::submit, socket.handshake()), wiring.values());
    String text = socket.send();
    message = text == null ? null : MessageText.body(text, socket, wiring.values());
    rule = handshake.rule();
    synchronous = workload.outcomes().source() instanceof Outcomes.Response;
    advice = new TrialAdvice(handshake.submit(), wiring.portAdvice());
    var parts =
        new WebSocketComponents(
            null, null, http.getByteBufferPool(), null, null, http.getExecutor());
    client = new WebSocketCoreClient(http, parts);
    LifeCycle.start(client);
  }

  @Override
  public void send(Dispatch task) {
    advice.note(task);
    TaskValues values = task.values();
    var ending =
        new SocketEnding(task, socket, synchronous, rule == null ? null : rule.matcher(task));
    var conversation =
        new Conversation(
            ending, message == null ? null : message.fill(values), http.getScheduler());
    var request = new Handshake(client, task, socket, handshake.path(values), conversation, ending);
    request.headers(
        all -> {
          all.put(HttpHeader.HOST, TargetClient.host(task.to(), socket.protocol()));
          handshake.headers(values, all::put);
          all.put(ProbeAgent.HEADER, Integer.toString(task.number()));
        });
    var unused = request.sendAsync();
  }

  @Override
  public boolean keepsConnections() {
    return false;
  }

  @Override
  public Map<String, String> headers(TaskValues task) {
    Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    handshake.headers(task, headers::put);
    return headers;
  }

  @Override
  public String explain(Task trial, String reply) {
    String opened = "the WebSocket at " + socket.path() + " opened, ";
    if (WebSocket.isCloseCode(trial.status())) {
      return "%sand was closed with %s%s\n%s"
          .formatted(
              opened,
              trial.status(),
              reply.isEmpty() ? "." : ": " + reply,
              trial.answer() == Answer.REJECTED
                  ? "The target is not ready for work. Set target.ready to a path that answers 2xx"
                      + " only once it is."
                  : "Check send and headers. If that is a proper end, add it to closes.");
    }
    if (trial.status() != WebSocket.OPENED) {
      return trial.status() / 100 == 2 || trial.status() == 404
          ? "GET %s was answered %s, and opened no WebSocket. Check its path."
              .formatted(socket.path(), trial.status())
          : advice.explain(trial, reply);
    }
    if (trial.trouble() == Task.Trouble.GARBLED) {
      return "the target's handshake or frames at %s were not those of a WebSocket: %s"
          .formatted(socket.path(), reply);
    }
    if (trial.trouble() != Task.Trouble.HUNG) {
      return opened + "and its connection then ended with no close frame.";
    }
    return "%sand had not ended after %s. %s"
        .formatted(opened, Words.time(socket.timeout()), whyOpen(reply));
  }

  private String whyOpen(String reply) {
    if (rule != null) {
      return "Its messages must be as outcomes.response says, and the target must answer a close"
          + " frame. "
          + (reply.isEmpty() ? "No message came." : "They were: " + reply);
    }
    return socket.hold() == null
        ? "If the target leaves the closing to its client, set hold, as in hold: 2s."
        : "The target did not answer the close frame.";
  }

  @Override
  public void close() {
    LifeCycle.stop(client);
    LifeCycle.stop(http);
  }
}
