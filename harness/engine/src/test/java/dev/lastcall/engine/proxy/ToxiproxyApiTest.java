package dev.lastcall.engine.proxy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lastcall.engine.runtime.Endpoint;
import dev.lastcall.scenario.SetupException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The test plays Toxiproxy's part, on a port that answers only when it is told to. */
@Timeout(30)
class ToxiproxyApiTest {
  private ServerSocket server;

  @BeforeEach
  void listen() throws IOException {
    server = new ServerSocket(0, 5, InetAddress.getLoopbackAddress());
  }

  @AfterEach
  void close() throws IOException {
    server.close();
  }

  private ToxiproxyApi api(Duration deadline) {
    return new ToxiproxyApi(
        new Endpoint(server.getInetAddress().getHostAddress(), server.getLocalPort()), deadline);
  }

  @Test
  void aFrozenServerEndsInAClearErrorAndIsNotWaitedForAgain() {
    ToxiproxyApi api = api(Duration.ofMillis(50));

    assertThatThrownBy(() -> api.run(api.client::version))
        .isInstanceOf(SetupException.class)
        .hasMessageStartingWith("Toxiproxy has died or stopped answering (no answer in 50 ms).");
    assertThatThrownBy(() -> api.call(() -> "an answer")).isInstanceOf(ServerLost.class);
  }

  @Test
  void anInterruptEndsTheWaitAndLeavesOnlyADaemon() throws Exception {
    ToxiproxyApi api = api(Duration.ofHours(1));
    var calling = new CompletableFuture<Thread>();
    var waiting =
        new FutureTask<>(
            () -> {
              assertThatThrownBy(
                      () ->
                          api.call(
                              () -> {
                                calling.complete(Thread.currentThread());
                                return api.client.version();
                              }))
                  .hasMessage("The run was interrupted.");
              return Thread.interrupted();
            });
    var waiter = new Thread(waiting);
    waiter.start();

    try (Socket unanswered = server.accept()) {
      assertThat(unanswered.getInputStream().read()).isEqualTo('G');
      waiter.interrupt();

      assertThat(waiting.get()).as("still interrupted").isTrue();
      assertThat(calling.get().isDaemon()).isTrue();
    }
  }

  @Test
  void onlyItsOwnCallsGoPastTheProxyOfTheJvm() {
    ProxySelector before = ProxySelector.getDefault();
    var usual = (InetSocketAddress) server.getLocalSocketAddress();
    URI uri = URI.create("http://127.0.0.1/");
    ProxySelector.setDefault(ProxySelector.of(usual));
    try {
      assertThat(api(ToxiproxyApi.DEADLINE).call(() -> ProxySelector.getDefault().select(uri)))
          .containsExactly(Proxy.NO_PROXY);
      assertThat(ProxySelector.getDefault().select(uri))
          .containsExactly(new Proxy(Proxy.Type.HTTP, usual));
    } finally {
      ProxySelector.setDefault(before);
    }
  }
}
