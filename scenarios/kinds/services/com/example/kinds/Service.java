package com.example.kinds;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/**
 * Takes a task for each POST to /tasks/ID. On the signal it answers 503, and then runs {@link
 * #stop}.
 */
abstract class Service {
  private final ReadWriteLock intake = new ReentrantReadWriteLock();
  private final AtomicInteger offered = new AtomicInteger();
  private List<String> options = List.of();
  private volatile boolean stopping;

  /** A task's id, its place among all tasks counting from 1, and its request. */
  record Task(String id, int number, HttpExchange exchange) {}

  /** Returns the status to answer with. */
  abstract int take(Task task) throws Exception;

  void start() throws Exception {}

  void stop() throws Exception {}

  final boolean has(String option) {
    return options.contains(option);
  }

  final boolean stopping() {
    return stopping;
  }

  final void serve(List<String> options) throws Exception {
    this.options = options;
    start();
    HttpServer server =
        HttpServer.create(
            new InetSocketAddress(System.getenv("HOST"), Integer.parseInt(System.getenv("PORT"))),
            256);
    server.createContext("/tasks/", this::answer);
    if (has("any-id-is-done")) {
      server.createContext(
          "/status/",
          exchange -> {
            try (exchange) {
              exchange.sendResponseHeaders(200, -1);
            }
          });
    }
    server.setExecutor(Executors.newCachedThreadPool(Work.named("http-")));
    if (!has("no-hook")) {
      Runtime.getRuntime().addShutdownHook(new Thread(Work.job(this::shutDown), "shutdown"));
    }
    server.start();
  }

  private void answer(HttpExchange exchange) throws IOException {
    String id = exchange.getRequestURI().getPath().substring("/tasks/".length());
    intake.readLock().lock();
    try (exchange) {
      int status = stopping ? 503 : take(new Task(id, offered.incrementAndGet(), exchange));
      exchange.sendResponseHeaders(status, -1);
    } catch (Exception e) {
      throw new IOException(e);
    } finally {
      intake.readLock().unlock();
    }
  }

  private void shutDown() throws Exception {
    if (has("no-lock")) {
      stopping = true;
      stop();
      return;
    }
    // Waits for open requests, so that no task is taken once stop() has begun.
    intake.writeLock().lock();
    try {
      stopping = true;
    } finally {
      intake.writeLock().unlock();
    }
    stop();
  }
}
