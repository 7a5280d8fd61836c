package dev.lastcall.runtime.container;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** As much of an engine as it takes to be found and to pull. It creates nothing. */
final class FakeEngine implements AutoCloseable {
  /** Each as its path, its query and its body. */
  final List<String> requests = new CopyOnWriteArrayList<>();

  private final HttpServer server;
  volatile String refusal;
  volatile boolean hasImages;

  FakeEngine() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", this::answer);
    server.start();
  }

  String host() {
    return "tcp://127.0.0.1:" + server.getAddress().getPort();
  }

  private void answer(HttpExchange call) throws IOException {
    String path = call.getRequestURI().getPath().replaceFirst("^/v[\\d.]+", "");
    requests.add(
        path
            + "?"
            + call.getRequestURI().getQuery()
            + " "
            + new String(call.getRequestBody().readAllBytes(), UTF_8));
    if (refusal != null) {
      reply(call, 400, "{'message':'" + refusal + "'}");
    } else if (path.equals("/images/create")) {
      // The first attempt fails, as a busy registry's does.
      hasImages = requests.stream().filter(each -> each.startsWith(path)).count() > 1;
      reply(call, hasImages ? 200 : 500, "{'status':'Status: Downloaded newer image'}");
    } else if (path.matches("/images/.+/json")) {
      reply(call, hasImages ? 200 : 404, "{'Id':'sha256:pulled','Created':'2020-01-01T00:00:00Z'}");
    } else if (path.equals("/containers/create")) {
      reply(call, 500, "{'message':'no room'}");
    } else {
      reply(
          call,
          200,
          path.matches(".*/(json|networks)")
              ? "[]"
              : "{'OSType':'linux','MemTotal':1,'Version':'29.0.0'}");
    }
  }

  private static void reply(HttpExchange call, int status, String json) throws IOException {
    byte[] body = json.replace('\'', '"').getBytes(UTF_8);
    call.sendResponseHeaders(status, body.length);
    call.getResponseBody().write(body);
    call.close();
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
