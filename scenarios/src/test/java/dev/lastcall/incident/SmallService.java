package dev.lastcall.incident;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;

/**
 * A target whose behaviour is known by arithmetic. It notes when each request arrives, serves at
 * most SLOTS at once for HOLD_MILLIS each, and passes on a failure of STORAGE but not of AUDIT.
 */
public final class SmallService {
  private static final Semaphore SLOTS = new Semaphore(Integer.parseInt(setting("SLOTS", "9999")));

  private SmallService() {}

  public static void main(String[] args) throws IOException {
    HttpServer server =
        HttpServer.create(
            new InetSocketAddress(InetAddress.getLoopbackAddress(), Integer.parseInt(args[0])),
            256);
    server.setExecutor(Executors.newCachedThreadPool());
    server.createContext("/jobs", SmallService::answer);
    server.start();
  }

  private static void answer(HttpExchange exchange) throws IOException {
    long now = System.nanoTime();
    try (exchange) {
      if (System.getenv("ARRIVALS") != null) {
        Files.writeString(
            Path.of(System.getenv("ARRIVALS")),
            Long.toString(now / 1000).concat("\n"),
            StandardOpenOption.CREATE,
            StandardOpenOption.APPEND);
      }
      exchange.getRequestBody().readAllBytes();
      exchange.sendResponseHeaders(SLOTS.tryAcquire() ? work() : 503, -1);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private static int work() throws IOException, InterruptedException {
    try {
      Thread.sleep(Long.parseLong(setting("HOLD_MILLIS", "0")));
      call("AUDIT");
      return call("STORAGE");
    } finally {
      SLOTS.release();
    }
  }

  private static int call(String dependency) throws IOException {
    String url = System.getenv(dependency);
    return url == null
        ? 200
        : ((HttpURLConnection) URI.create(url).toURL().openConnection(Proxy.NO_PROXY))
            .getResponseCode();
  }

  private static String setting(String name, String otherwise) {
    return System.getenv().getOrDefault(name, otherwise);
  }
}
