package dev.lastcall.gate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 20, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class RelayTest {
  private static final InetAddress HERE = InetAddress.getLoopbackAddress();
  private final Ledger ledger = new Ledger();
  private final ServerSocket dependency = new ServerSocket(0, 8, HERE);
  private final Relay relay =
      new Relay(
          new InetSocketAddress(HERE, 0),
          new InetSocketAddress(HERE, dependency.getLocalPort()),
          () -> new Conversation("api", Protocol.PLAIN, ledger));

  RelayTest() throws IOException {
    ledger.know(
        new Ids(
            List.of(
                new String[] {"0", "task-1"},
                new String[] {"1", "task-2"},
                new String[] {"2", "task-3"})));
  }

  @AfterEach
  void close() throws IOException {
    relay.close();
    dependency.close();
  }

  private Hold aim(String kind) {
    ledger.aim(Hold.of(new String[] {"api", kind, "1", "1", "3"}));
    return ledger.hold();
  }

  private Socket send(String text) throws IOException {
    Socket client = new Socket(HERE, relay.port());
    client.getOutputStream().write(text.getBytes(UTF_8));
    return client;
  }

  private static String read(Socket socket, int length) throws IOException {
    return new String(socket.getInputStream().readNBytes(length), UTF_8);
  }

  private static String caught(Hold hold) throws InterruptedException {
    String what = hold.awaitCatch();
    return what.isEmpty() ? caught(hold) : what;
  }

  @Test
  void onlyOneTaskIsHeldAndItsCallOutlivesItsSender() throws Exception {
    Hold hold = aim("call");
    try (Socket early = send("task-1 ");
        Socket passed = dependency.accept()) {
      assertThat(read(passed, 7)).isEqualTo("task-1 ");
      assertThat(early.isConnected()).isTrue();
    }
    send("PUT /task-2 ").close();
    try (Socket waiting = dependency.accept()) {
      assertThat(caught(hold)).isEqualTo("1\tPUT /*");
      send("task-3 ").close();
      try (Socket passed = dependency.accept()) {
        assertThat(read(passed, 99)).isEqualTo("task-3 ");
      }
      assertThat(waiting.getInputStream().available()).isZero();
      hold.letGo();
      assertThat(read(waiting, 99)).isEqualTo("PUT /task-2 ");
    }
  }

  @Test
  void aReplyWaitsAfterTheDependencyHasActed() throws Exception {
    Hold hold = aim("reply");
    try (Socket client = send("task-2 ")) {
      try (Socket server = dependency.accept()) {
        assertThat(read(server, 7)).isEqualTo("task-2 ");
        server.getOutputStream().write("done".getBytes(UTF_8));
      }
      assertThat(caught(hold)).startsWith("1\t");
      assertThat(client.getInputStream().available()).isZero();
      hold.release();
      assertThat(read(client, 99)).isEqualTo("done");
    }
  }

  @Test
  void aWithheldCallNeverArrives() throws Exception {
    Hold hold = aim("call");
    send("task-2 ").close();
    try (Socket server = dependency.accept()) {
      assertThat(caught(hold)).startsWith("1\t");
      hold.withhold();
      assertThat(read(server, 99)).isEmpty();
    }
  }

  @Test
  void aTargetThatGivesUpOnAHeldReplyIsSeenTo() throws Exception {
    Hold hold = aim("reply");
    Socket client = send("task-2 ");
    try (Socket server = dependency.accept()) {
      assertThat(read(server, 7)).isEqualTo("task-2 ");
      server.getOutputStream().write(1);
      assertThat(caught(hold)).startsWith("1\t");
      assertThat(hold.hungUp()).isFalse();
      client.close();
      assertThat(read(server, 99)).isEmpty();
      assertThat(hold.hungUp()).isTrue();
      hold.letGo();
    }
  }

  @Test
  void aResetStaysAReset() throws Exception {
    try (Socket client = send("x")) {
      try (Socket server = dependency.accept()) {
        assertThat(read(server, 1)).isEqualTo("x");
        server.setSoLinger(true, 0);
      }
      assertThatThrownBy(() -> read(client, 1)).isInstanceOf(SocketException.class);
    }
  }
}
