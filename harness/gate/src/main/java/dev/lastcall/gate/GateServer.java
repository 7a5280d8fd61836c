package dev.lastcall.gate;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executors;

/**
 * Takes the harness's orders. Each is a POST of lines, whose fields are between tabs. Toxiproxy
 * cannot do this job: it delays every connection alike, and never tells that bytes are waiting.
 */
public final class GateServer {
  private final List<Relay> relays = new ArrayList<>();
  private volatile Ledger ledger = new Ledger();

  private GateServer() {}

  /** Listens for orders on a host and a port. */
  public static void main(String[] args) throws IOException {
    System.setProperty("sun.net.httpserver.nodelay", "true");
    HttpServer server =
        HttpServer.create(new InetSocketAddress(args[0], Integer.parseInt(args[1])), 0);
    server.setExecutor(Executors.newCachedThreadPool());
    server.createContext("/", new GateServer()::answer);
    server.start();
  }

  private void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      int status = 200;
      String reply;
      try {
        String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
        reply =
            obey(
                exchange.getRequestURI().getPath(),
                body.lines().map(it -> it.split("\t", -1)).toList());
      } catch (IOException | InterruptedException | RuntimeException e) {
        status = 500;
        reply = e.toString();
      }
      byte[] bytes = reply.getBytes(UTF_8);
      exchange.sendResponseHeaders(status, bytes.length == 0 ? -1 : bytes.length);
      exchange.getResponseBody().write(bytes);
    }
  }

  private String obey(String order, List<String[]> lines) throws IOException, InterruptedException {
    switch (order) {
      case "/reset" -> reset();
      case "/route" -> route(lines.get(0));
      case "/ids" -> ledger.know(new Ids(lines));
      case "/aim" -> ledger.aim(Hold.of(lines.get(0)));
      case "/release" -> ledger.hold().release();
      case "/withhold" -> ledger.hold().withhold();
      case "/hung-up" -> {
        return Boolean.toString(ledger.hold().hungUp());
      }
      case "/held" -> {
        return ledger.hold().awaitCatch();
      }
      case "/passed" -> {
        return ledger.drain();
      }
      case "/health" -> {}
      default -> throw new IllegalArgumentException(order);
    }
    return "";
  }

  /** Takes a name, a protocol, the host and port to listen on, and those of the dependency. */
  private synchronized void route(String[] fields) throws IOException {
    relays.add(
        new Relay(
            new InetSocketAddress(fields[2], Integer.parseInt(fields[3])),
            InetSocketAddress.createUnresolved(fields[4], Integer.parseInt(fields[5])),
            () -> new Conversation(fields[0], Protocol.named(fields[1]), ledger)));
  }

  private synchronized void reset() throws IOException {
    ledger.letGo();
    for (Relay relay : relays) {
      relay.close();
    }
    relays.clear();
    ledger = new Ledger();
  }
}
