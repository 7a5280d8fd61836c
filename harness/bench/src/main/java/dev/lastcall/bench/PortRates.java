package dev.lastcall.bench;

import dev.lastcall.engine.load.Wiring;
import dev.lastcall.engine.runtime.Endpoint;
import io.grpc.ManagedChannel;
import io.grpc.health.v1.HealthCheckRequest;
import io.grpc.health.v1.HealthCheckResponse;
import io.grpc.health.v1.HealthGrpc;
import io.grpc.netty.shaded.io.grpc.netty.NettyChannelBuilder;
import io.grpc.stub.StreamObserver;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.function.Consumer;
import org.eclipse.jetty.client.HttpClient;
import org.eclipse.jetty.client.StringRequestContent;
import org.eclipse.jetty.http2.client.HTTP2Client;
import org.eclipse.jetty.http2.client.transport.HttpClientTransportOverHTTP2;
import org.eclipse.jetty.websocket.api.Callback;
import org.eclipse.jetty.websocket.api.Session;
import org.eclipse.jetty.websocket.api.StatusCode;
import org.eclipse.jetty.websocket.client.WebSocketClient;

/** The rates of the transports that send to a port, each against an {@link IdleServer}. */
final class PortRates {
  /** As many as hey and wrk keep open in {@link HeldRate}. */
  private static final int OPEN = 50;

  private static final String ID = "k3f9-1234";

  private PortRates() {}

  private interface BareLoop {
    double rate(Endpoint to) throws Exception;
  }

  static void grpc(Workshop workshop) throws Exception {
    String submit =
        "{grpc: {method: grpc.health.v1.Health/Check, message: '{\"service\": \"${id}\"}'}}";
    compare(workshop, "grpc", submit, "grpc-java", PortRates::calls);
  }

  static void http2(Workshop workshop) throws Exception {
    String submit = "{path: /jobs, protocol: h2c, body: '{\"id\": \"${id}\"}'}";
    compare(workshop, "h2c", submit, "Jetty's HTTP/2 client", PortRates::requests);
  }

  static void websocket(Workshop workshop) throws Exception {
    String submit = "{websocket: {path: /jobs, send: '${id}'}}";
    compare(workshop, "websocket", submit, "Jetty's WebSocket client", PortRates::sockets);
  }

  private static void compare(
      Workshop workshop, String protocol, String submit, String library, BareLoop bare)
      throws Exception {
    var to = new Endpoint(IdleServer.HOST, Workshop.freePort());
    String keys = "outcomes: response\nsubmit: " + submit;
    Process server =
        new ProcessBuilder(
                Workshop.JAVA,
                "-cp",
                Workshop.CLASS_PATH,
                IdleServer.class.getName(),
                protocol,
                Integer.toString(to.port()))
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    try {
      Workshop.awaitPort(to.port());
      TransportRate.climb(
          library,
          bare.rate(to),
          rate ->
              TransportRate.holds(TransportRate.scenario(workshop, keys, rate), Wiring.NONE, to));
    } finally {
      server.destroyForcibly().waitFor();
    }
  }

  private static double calls(Endpoint to) throws Exception {
    ManagedChannel channel =
        NettyChannelBuilder.forAddress(new InetSocketAddress(to.host(), to.port()))
            .usePlaintext()
            .directExecutor()
            .build();
    try {
      var stub = HealthGrpc.newStub(channel);
      var request = HealthCheckRequest.newBuilder().setService(ID).build();
      return TransportRate.closedLoop(OPEN, done -> stub.check(request, new Reply(done)));
    } finally {
      channel.shutdownNow();
    }
  }

  private static double requests(Endpoint to) throws Exception {
    var client = new HttpClient(new HttpClientTransportOverHTTP2(new HTTP2Client()));
    client.start();
    try {
      URI jobs = URI.create(to.url() + "/jobs");
      String body = "{\"id\": \"" + ID + "\"}";
      return TransportRate.closedLoop(
          OPEN,
          done ->
              client
                  .POST(jobs)
                  .body(new StringRequestContent("application/json", body))
                  .send(
                      it -> done.accept(it.isSucceeded() && it.getResponse().getStatus() == 200)));
    } finally {
      client.stop();
    }
  }

  private static double sockets(Endpoint to) throws Exception {
    var client = new WebSocketClient();
    client.start();
    try {
      URI jobs = URI.create("ws://" + to.authority() + "/jobs");
      return TransportRate.closedLoop(
          OPEN,
          done -> {
            var unused =
                client
                    .connect(new Socket(done), jobs)
                    .exceptionally(
                        failure -> {
                          done.accept(false);
                          return null;
                        });
          });
    } finally {
      client.stop();
    }
  }

  private record Reply(Consumer<Boolean> done) implements StreamObserver<HealthCheckResponse> {
    @Override
    public void onNext(HealthCheckResponse message) {}

    @Override
    public void onError(Throwable failure) {
      done.accept(false);
    }

    @Override
    public void onCompleted() {
      done.accept(true);
    }
  }

  /** Sends one message, and waits for the server to close. */
  public record Socket(Consumer<Boolean> done) implements Session.Listener.AutoDemanding {
    @Override
    public void onWebSocketOpen(Session session) {
      session.sendText(ID, Callback.NOOP);
    }

    @Override
    public void onWebSocketClose(int code, String reason, Callback closed) {
      closed.succeed();
      done.accept(code == StatusCode.NORMAL);
    }
  }
}
