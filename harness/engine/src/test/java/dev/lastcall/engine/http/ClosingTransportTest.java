package dev.lastcall.engine.http;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import org.eclipse.jetty.client.Connection;
import org.eclipse.jetty.client.Destination;
import org.eclipse.jetty.client.HttpClient;
import org.eclipse.jetty.client.Request;
import org.eclipse.jetty.client.Result;
import org.eclipse.jetty.io.ByteArrayEndPoint;
import org.eclipse.jetty.io.ClientConnector;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.util.Promise;
import org.junit.jupiter.api.Test;

class ClosingTransportTest {

  @Test
  void aRequestThatIsWrittenAsItsConnectionClosesEnds() throws Exception {
    ClosingTransport transport = new ClosingTransport(new ClientConnector());
    try (HttpClient http = new HttpClient(transport)) {
      http.start();
      Request request = http.newRequest("http://127.0.0.1/");
      CompletableFuture<Result> ended = new CompletableFuture<>();
      AtomicReference<Connection> connection = new AtomicReference<>();
      ByteArrayEndPoint socket =
          new ByteArrayEndPoint(new byte[0], 4096) {
            @Override
            public boolean flush(ByteBuffer... buffers) {
              for (ByteBuffer buffer : buffers) {
                buffer.position(buffer.limit());
              }
              return true;
            }

            @Override
            public void doShutdownOutput() {
              connection.get().send(request, ended::complete);
            }
          };
      connection.set((Connection) open(transport, socket, http.resolveDestination(request)));
      connection.get().close();
      assertThat(ended).succeedsWithin(Duration.ofSeconds(20)).matches(Result::isFailed);
    }
  }

  private static Object open(ClosingTransport transport, EndPoint socket, Destination to) {
    return transport.newConnection(
        socket,
        Map.of(Destination.CONTEXT_KEY, to, Connection.PROMISE_CONTEXT_KEY, Promise.noop()));
  }
}
