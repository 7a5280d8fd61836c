package dev.lastcall.engine.probe.subjects;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.concurrent.ExecutorService;

/** Runs code inside a real request to the JDK's server, as the task whose index it carries. */
public final class TaskRequests implements AutoCloseable {
  /** Code that may throw. */
  public interface Work {
    void run() throws Exception;
  }

  private final HttpServer server;
  private volatile Work next;

  TaskRequests() throws IOException {
    this(null);
  }

  TaskRequests(ExecutorService pool) throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.setExecutor(pool);
    server.createContext(
        "/",
        exchange -> {
          int status = 202;
          try {
            next.run();
          } catch (Exception e) {
            e.printStackTrace();
            status = 500;
          }
          exchange.sendResponseHeaders(status, -1);
          exchange.close();
        });
    server.start();
  }

  void as(Object task, Work work) throws IOException {
    next = work;
    send(server.getAddress().getPort(), task);
  }

  /** Sends a request with this header value, or with none, and insists on a 202. */
  public static void send(int port, Object task) throws IOException {
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
      socket.getOutputStream().write((head(task) + "{}").getBytes(UTF_8));
      expectAccepted(socket);
    }
  }

  static String head(Object task) {
    return "POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 2\r\n"
        + (task == null ? "" : "X-Lastcall-Task: " + task + "\r\n")
        + "\r\n";
  }

  static void expectAccepted(Socket socket) throws IOException {
    String status = new String(socket.getInputStream().readNBytes(12), UTF_8);
    if (!status.equals("HTTP/1.1 202")) {
      throw new IOException(status);
    }
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
