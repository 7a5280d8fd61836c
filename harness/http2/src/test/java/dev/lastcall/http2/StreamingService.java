package dev.lastcall.http2;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lastcall.engine.http.SelfSigned;
import dev.lastcall.scenario.Submit.Protocol;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.handler.GracefulHandler;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.component.LifeCycle;

/**
 * Streams events for 400 ms. Its word is a protocol, and what it does at the signal: "drains",
 * "gives-up" or "exits".
 */
public final class StreamingService extends Handler.Abstract {
  private final Set<String> done = ConcurrentHashMap.newKeySet();
  private volatile boolean givenUp;

  public static void main(String[] args) throws Exception {
    String[] words = args[1].split(" ", 2);
    Protocol protocol = Protocol.valueOf(words[0].toUpperCase(Locale.ROOT));
    Path work = Path.of(System.getenv("WORK"));
    Server server =
        Servers.of(
            protocol,
            protocol.isTls() ? SelfSigned.forName("localhost", work) : null,
            Integer.parseInt(args[0]));
    var service = new StreamingService();
    server.setHandler(new GracefulHandler(service));
    server.setStopTimeout(5000);
    Runnable stop =
        () -> {
          service.givenUp = words[1].equals("gives-up");
          LifeCycle.stop(server);
        };
    if (!words[1].equals("exits")) {
      Runtime.getRuntime().addShutdownHook(new Thread(stop));
    }
    server.start();
  }

  @Override
  public boolean handle(Request request, Response response, Callback callback) throws Exception {
    String[] path = Request.getPathInContext(request).split("/", -1);
    switch (path[1]) {
      case "chat" -> stream(response, path[2]);
      case "status" -> response.setStatus(done.contains(path[2]) ? 200 : 404);
      default -> response.getHeaders().put("X-Token", "let-me-in");
    }
    callback.succeeded();
    return true;
  }

  private void stream(Response response, String id) throws Exception {
    response.getHeaders().put("Content-Type", "text/event-stream");
    try (OutputStream out = Content.Sink.asOutputStream(response)) {
      for (int n = 0; n < 8; n++) {
        out.write("data: word\n\n".getBytes(UTF_8));
        Thread.sleep(50);
        if (givenUp) {
          return;
        }
      }
      done.add(id);
      out.write("data: [DONE]\n\n".getBytes(UTF_8));
    }
  }
}
