package dev.lastcall.indexer;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The indexer's workers, and an index that answers a call only when the test says so. */
final class HeldIndex implements AutoCloseable {
  private final Map<String, HttpExchange> calls = new ConcurrentHashMap<>();
  private final HttpServer server;
  final Workers workers;

  HeldIndex(Map<String, String> settings) throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/", call -> calls.put(call.getRequestURI().getPath().replace("/documents/", ""), call));
    server.start();
    Map<String, String> environment = new HashMap<>(settings);
    environment.put("INDEX_URL", "http://127.0.0.1:" + server.getAddress().getPort());
    workers = Workers.start(new IndexerSettings(environment));
  }

  Set<String> waiting() {
    return calls.keySet();
  }

  void answer(String id) {
    try (HttpExchange call = calls.remove(id)) {
      call.sendResponseHeaders(204, -1);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    workers.pool().shutdownNow();
    server.stop(0);
  }
}
