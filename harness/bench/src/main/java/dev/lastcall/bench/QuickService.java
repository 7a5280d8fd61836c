package dev.lastcall.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.URI;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;

/**
 * A target that keeps up with a million tasks. Each goes through a pool, and is then logged, or
 * sent to the URL that follows the port.
 */
public final class QuickService {
  private QuickService() {}

  public static void main(String[] args) throws IOException {
    ExecutorService pool = Executors.newFixedThreadPool(args.length > 1 ? 4 : 1);
    Consumer<String> work =
        args.length > 1 ? id -> call(args[1] + "/" + id) : id -> System.out.println("done " + id);
    HttpServer server =
        HttpServer.create(
            new InetSocketAddress(InetAddress.getLoopbackAddress(), Integer.parseInt(args[0])),
            4096);
    server.createContext(
        "/jobs",
        exchange -> {
          String id = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
          pool.execute(() -> work.accept(id));
          exchange.sendResponseHeaders(202, -1);
          exchange.close();
        });
    server.start();
  }

  private static void call(String url) {
    try (InputStream reply =
        URI.create(url).toURL().openConnection(Proxy.NO_PROXY).getInputStream()) {
      reply.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
