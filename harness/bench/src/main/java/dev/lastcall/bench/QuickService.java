package dev.lastcall.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** A target that keeps up with a million tasks: each goes through a pool, and is logged. */
public final class QuickService {
  private QuickService() {}

  public static void main(String[] args) throws IOException {
    ExecutorService pool = Executors.newSingleThreadExecutor();
    HttpServer server =
        HttpServer.create(
            new InetSocketAddress(InetAddress.getLoopbackAddress(), Integer.parseInt(args[0])),
            4096);
    server.createContext(
        "/jobs",
        exchange -> {
          String id = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
          pool.execute(() -> System.out.println("done " + id));
          exchange.sendResponseHeaders(202, -1);
          exchange.close();
        });
    server.start();
  }
}
