package dev.lastcall.thumbnails;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The service's routes. */
final class Api implements HttpHandler {
  private static final Logger LOG = LoggerFactory.getLogger(Api.class);

  private record Reply(int status, String text) {}

  private final Map<String, Lane> lanes = new HashMap<>();
  private final Intake intake;
  private final Supplier<String> metrics;

  Api(Intake intake, List<Lane> lanes, Supplier<String> metrics) {
    this.intake = intake;
    this.metrics = metrics;
    lanes.forEach(lane -> this.lanes.put(lane.kind().path(), lane));
  }

  @Override
  public void handle(HttpExchange exchange) throws IOException {
    try (exchange) {
      Reply reply;
      try {
        reply = route(exchange);
      } catch (RuntimeException e) {
        LOG.error("A request failed: {}", e.toString());
        reply = new Reply(500, "Internal error");
      }
      send(exchange, reply);
    }
  }

  private Reply route(HttpExchange exchange) throws IOException {
    String path = exchange.getRequestURI().getPath();
    Lane lane = lanes.get(path);
    if (lane == null && !path.equals("/health") && !path.equals("/metrics")) {
      return new Reply(404, "Not found");
    }
    String method = lane == null ? "GET" : "POST";
    if (!exchange.getRequestMethod().equals(method)) {
      exchange.getResponseHeaders().set("Allow", method);
      return new Reply(405, "Use " + method);
    }
    if (lane != null) {
      return submit(lane, exchange);
    }
    if (path.equals("/metrics")) {
      return new Reply(200, metrics.get());
    }
    return intake.isOpen() ? new Reply(200, "Ready") : new Reply(503, "Stopping");
  }

  private Reply submit(Lane lane, HttpExchange exchange) throws IOException {
    byte[] body = exchange.getRequestBody().readNBytes(TaskReader.MOST_BYTES + 1);
    if (body.length > TaskReader.MOST_BYTES) {
      return new Reply(413, "The body is over " + TaskReader.MOST_BYTES + " bytes");
    }
    Task task;
    try {
      String requestId = exchange.getRequestHeaders().getFirst(RequestContext.HEADER);
      task = TaskReader.read(lane.kind(), requestId, body);
    } catch (IllegalArgumentException e) {
      return new Reply(400, String.valueOf(e.getMessage()));
    }
    return switch (intake.offer(lane, task)) {
      case ACCEPTED -> new Reply(202, "Accepted");
      case REJECTED -> new Reply(503, "Not now");
      case UNSURE -> new Reply(500, "The task may not have been kept. Send it again.");
    };
  }

  private static void send(HttpExchange exchange, Reply reply) throws IOException {
    byte[] body = (reply.text() + "\n").getBytes(UTF_8);
    exchange.getResponseHeaders().set("Content-Type", "text/plain; charset=utf-8");
    if (reply.status() == 503) {
      exchange.getResponseHeaders().set("Retry-After", "1");
    }
    exchange.sendResponseHeaders(reply.status(), body.length);
    exchange.getResponseBody().write(body);
  }
}
