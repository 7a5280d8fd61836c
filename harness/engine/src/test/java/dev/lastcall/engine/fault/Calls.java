package dev.lastcall.engine.fault;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.EOFException;
import java.io.IOException;
import java.net.Socket;
import java.time.Duration;
import java.util.concurrent.Callable;

/** HTTP calls on a bare socket. */
final class Calls {
  private Calls() {}

  /** One call whose reply has no body, on a connection that stays open. */
  static String exchange(Socket socket, int bytes) throws IOException {
    send(socket, bytes);
    var head = new StringBuilder();
    while (head.indexOf("\r\n\r\n") < 0) {
      int next = socket.getInputStream().read();
      if (next < 0) {
        throw new EOFException();
      }
      head.append((char) next);
    }
    assertThat(head).startsWith("HTTP/1.1 ");
    return head.toString();
  }

  static void send(Socket socket, int bytes) throws IOException {
    String request = "HEAD / HTTP/1.1\r\nHost: it\r\nContent-Length: " + bytes + "\r\n\r\n";
    socket.getOutputStream().write((request + "x".repeat(bytes)).getBytes(UTF_8));
  }

  static Duration timed(Callable<?> call) throws Exception {
    long start = System.nanoTime();
    call.call();
    return Duration.ofNanos(System.nanoTime() - start);
  }
}
