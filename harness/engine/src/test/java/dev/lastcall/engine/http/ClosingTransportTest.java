package dev.lastcall.engine.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import org.eclipse.jetty.client.CompletableResponseListener;
import org.eclipse.jetty.client.Connection;
import org.eclipse.jetty.client.Destination;
import org.eclipse.jetty.client.HttpClient;
import org.eclipse.jetty.client.Request;
import org.eclipse.jetty.client.Result;
import org.eclipse.jetty.client.transport.HttpDestination;
import org.eclipse.jetty.client.transport.HttpExchange;
import org.eclipse.jetty.client.transport.HttpRequest;
import org.eclipse.jetty.client.transport.SendFailure;
import org.eclipse.jetty.client.transport.internal.HttpConnectionOverHTTP;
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

  @Test
  void aConnectionThatGetsNoRequestIsClosedAndAnOlderOneThatHadOneIsKept() throws Exception {
    try (var server = new ServerSocket(0, 5, InetAddress.getLoopbackAddress());
        HttpClient http = JettyClients.http1(false)) {
      server.setSoTimeout(20_000);
      Request request = http.newRequest("127.0.0.1", server.getLocalPort());
      var reply = new CompletableResponseListener(request).send();
      try (Socket used = server.accept()) {
        assertThat(used.getInputStream().read()).isEqualTo('G');
        var pool = http.resolveDestination(request).getConnectionPool();
        pool.preCreateConnections(1).get();

        try (Socket spare = server.accept()) {
          spare.setSoTimeout(20_000);
          assertThat(spare.getInputStream().read()).isEqualTo(-1);
        }
        used.getOutputStream().write("HTTP/1.1 202 X\r\nContent-Length: 0\r\n\r\n".getBytes(UTF_8));
        assertThat(reply.get().getStatus()).isEqualTo(202);
      }
    }
  }

  @Test
  void aRequestThatMeetsADroppedConnectionIsHandedBackUnwritten() throws Exception {
    ClosingTransport transport = new ClosingTransport(new ClientConnector());
    try (HttpClient http = new HttpClient(transport)) {
      http.start();
      Request request = http.newRequest("http://127.0.0.1/");
      var to = (HttpDestination) http.resolveDestination(request);
      var socket = new ByteArrayEndPoint(new byte[0], 4096);
      var connection = (HttpConnectionOverHTTP) open(transport, socket, to);
      connection.onOpen();
      await().until(connection::isClosed);

      SendFailure failure = connection.send(new HttpExchange(to, (HttpRequest) request));

      assertThat(failure.retry).isTrue();
      assertThat(socket.getOutputString()).isEmpty();
    }
  }

  private static Object open(ClosingTransport transport, EndPoint socket, Destination to) {
    return transport.newConnection(
        socket,
        Map.of(Destination.CONTEXT_KEY, to, Connection.PROMISE_CONTEXT_KEY, Promise.noop()));
  }
}
