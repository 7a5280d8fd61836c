package dev.lastcall.thumbnails;

import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** The JDK's HTTP server, set up for bursts and for a stop that cuts no reply short. */
final class WebServer {
  private static final int THREADS = 8;
  private static final int CONNECTIONS = 4096;
  private static final int STOP_SECONDS = 1;

  static {
    // The server reads these once. Without the first, each reply waits 40 ms for an ACK.
    System.setProperty("sun.net.httpserver.nodelay", "true");
    System.setProperty("sun.net.httpserver.maxIdleConnections", Integer.toString(CONNECTIONS));
    System.setProperty("sun.net.httpserver.maxReqTime", "30");
  }

  private final ExecutorService requests =
      Pools.bounded("http", THREADS, THREADS, CONNECTIONS, new ThreadPoolExecutor.AbortPolicy());
  private final HttpServer server;

  WebServer(String host, int port, HttpHandler handler) throws IOException {
    server = HttpServer.create(new InetSocketAddress(host, port), CONNECTIONS);
    server.setExecutor(requests);
    server.createContext("/", handler);
  }

  void start() {
    server.start();
  }

  int port() {
    return server.getAddress().getPort();
  }

  /** Answers the requests that it has begun, then closes every connection. */
  void stop() {
    // HttpServer.stop(delay) would do this, but on Java 17 an idle server waits out the delay.
    requests.shutdown();
    try {
      requests.awaitTermination(STOP_SECONDS, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    server.stop(0);
  }
}
