package dev.lastcall.runs;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** Somebody's service: two workers, a queue of ten, and every kind of evidence. One class file. */
public final class Jobs {
  private static final Map<String, String> ENV = System.getenv();
  private static final Path DONE = Path.of(ENV.get("WORK"), "done.txt");
  private static final AtomicInteger received = new AtomicInteger();
  private static final ThreadPoolExecutor pool =
      new ThreadPoolExecutor(2, 2, 0, TimeUnit.SECONDS, new ArrayBlockingQueue<>(10));

  private static final String SESSION = "issued-" + UUID.randomUUID();

  private Jobs() {}

  public static void main(String[] args) throws IOException {
    System.setProperty("sun.net.httpserver.nodelay", "true");
    System.out.println(
        "starting with token " + ENV.get("TOKEN") + " and " + System.getProperty("own"));
    if (ENV.containsKey("CRASH")) {
      throw new IllegalStateException("no database configured");
    }
    Files.writeString(DONE, "", StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    HttpServer server = listen("PORT");
    server.createContext("/jobs", Jobs::submit);
    server.createContext("/status/", Jobs::status);
    server.createContext("/form", exchange -> reply(exchange, 200, "<input value=\"x1\">"));
    server.createContext("/login", Jobs::logIn);
    server.setExecutor(Executors.newCachedThreadPool());
    Runtime.getRuntime().addShutdownHook(new Thread(Jobs::drain));
    server.start();
    System.out.println("listening");
    HttpServer admin = ENV.containsKey("ADMIN_PORT") ? listen("ADMIN_PORT") : server;
    admin.createContext("/health", exchange -> reply(exchange, pool.isShutdown() ? 503 : 200, ""));
    if (ENV.containsKey("ADMIN_PORT")) {
      admin.start();
    }
  }

  private static HttpServer listen(String port) throws IOException {
    return HttpServer.create(
        new InetSocketAddress(ENV.get("HOST"), Integer.parseInt(ENV.get(port))), 500);
  }

  private static void submit(HttpExchange exchange) throws IOException {
    String sent = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
    if (ENV.containsKey("TOKEN")
        && !ENV.get("TOKEN").equals(exchange.getRequestHeaders().getFirst("X-Token"))) {
      reply(exchange, 401, "expected " + ENV.get("TOKEN"));
      return;
    }
    if (turnedAway(exchange)) {
      return;
    }
    int number = received.incrementAndGet();
    String id = ENV.containsKey("ASSIGN") ? ENV.getOrDefault("ID_SECRET", "") + number : sent;
    exchange.getResponseHeaders().add("Location", "/status/" + id);
    try {
      if (ENV.containsKey("SYNC")) {
        work(id);
      } else if (number != Integer.parseInt(ENV.getOrDefault("LOSE", "0"))) {
        pool.execute(() -> work(id));
      }
      boolean phantom = number == Integer.parseInt(ENV.getOrDefault("PHANTOM", "0"));
      reply(exchange, phantom ? 503 : 202, "{\"id\": \"" + id + "\"}");
    } catch (RejectedExecutionException full) {
      reply(exchange, 503, "");
    }
  }

  private static void logIn(HttpExchange exchange) throws IOException {
    if (!new String(exchange.getRequestBody().readAllBytes(), UTF_8).contains("open-sesame")) {
      reply(exchange, 401, "wrong password");
      return;
    }
    System.out.println("issued " + SESSION);
    exchange.getResponseHeaders().add("Set-Cookie", "SID=" + SESSION + "; HttpOnly");
    exchange.getResponseHeaders().add("X-Session", SESSION);
    reply(exchange, 200, "{\"access_token\": \"" + SESSION + "\"}");
  }

  private static boolean turnedAway(HttpExchange exchange) throws IOException {
    if (!ENV.containsKey("LOGIN")) {
      return false;
    }
    var headers = exchange.getRequestHeaders();
    System.out.println(
        exchange.getRequestURI().getQuery() + " with " + headers.getFirst("X-Api-Key"));
    boolean known =
        ("Bearer " + SESSION).equals(headers.getFirst("Authorization"))
            && ("SID=" + SESSION).equals(headers.getFirst("Cookie"));
    if (!known) {
      reply(exchange, 401, "");
    }
    return !known;
  }

  private static void work(String id) {
    try {
      TimeUnit.MILLISECONDS.sleep(Long.parseLong(ENV.getOrDefault("WORK_MS", "1")));
      if (ENV.containsKey("CALL")) {
        URI.create(ENV.get("CALL") + "/files/" + id).toURL().openStream().close();
      }
      Files.writeString(
          DONE, id + ENV.getOrDefault("SUFFIX", "") + "\n", StandardOpenOption.APPEND);
      System.out.println("job " + id + " is done");
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException("token " + ENV.get("TOKEN"), e);
    }
  }

  private static void status(HttpExchange exchange) throws IOException {
    if (turnedAway(exchange)) {
      return;
    }
    String id = exchange.getRequestURI().getPath().substring("/status/".length());
    reply(
        exchange,
        200,
        "{\"state\": \"" + (Files.readAllLines(DONE).contains(id) ? "completed" : "open") + "\"}");
  }

  private static void drain() {
    pool.shutdown();
    try {
      if (pool.awaitTermination(
          Long.parseLong(ENV.getOrDefault("DRAIN_MS", "10000")), TimeUnit.MILLISECONDS)) {
        System.out.println("drained");
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private static void reply(HttpExchange exchange, int status, String body) throws IOException {
    try (exchange) {
      exchange.sendResponseHeaders(status, body.isEmpty() ? -1 : body.length());
      exchange.getResponseBody().write(body.getBytes(UTF_8));
    }
  }
}
