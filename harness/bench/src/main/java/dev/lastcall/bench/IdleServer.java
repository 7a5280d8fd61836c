package dev.lastcall.bench;

import io.grpc.health.v1.HealthCheckRequest;
import io.grpc.health.v1.HealthCheckResponse;
import io.grpc.health.v1.HealthGrpc;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.grpc.protobuf.services.ProtoReflectionServiceV1;
import io.grpc.stub.StreamObserver;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import org.eclipse.jetty.http2.server.HTTP2CServerConnectionFactory;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.ConnectionFactory;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.websocket.api.Session;
import org.eclipse.jetty.websocket.server.WebSocketUpgradeHandler;

/** A server that accepts each task and does no work. Its arguments are a protocol and a port. */
public final class IdleServer {
  static final String HOST = "127.0.0.1";

  private IdleServer() {}

  public static void main(String[] args) throws Exception {
    int port = Integer.parseInt(args[1]);
    switch (args[0]) {
      case "grpc" ->
          NettyServerBuilder.forAddress(
                  new InetSocketAddress(InetAddress.getLoopbackAddress(), port))
              .directExecutor()
              .addService(new Calls())
              .addService(ProtoReflectionServiceV1.newInstance())
              .build()
              .start();
      case "h2c" -> {
        Server server = jetty(port, new HTTP2CServerConnectionFactory());
        server.setHandler(new Requests());
        server.start();
      }
      default -> {
        Server server = jetty(port, new HttpConnectionFactory());
        server.setHandler(
            WebSocketUpgradeHandler.from(
                server, all -> all.addMapping("/jobs", (request, reply, done) -> new Socket())));
        server.start();
      }
    }
    // Its input ends when the benchmark does, however that ends.
    System.in.readAllBytes();
    System.exit(0);
  }

  private static Server jetty(int port, ConnectionFactory protocol) {
    var server = new Server();
    var connector = new ServerConnector(server, 1, 1, protocol);
    connector.setHost(HOST);
    connector.setPort(port);
    connector.setAcceptQueueSize(4096);
    server.addConnector(connector);
    return server;
  }

  private static final class Calls extends HealthGrpc.HealthImplBase {
    @Override
    public void check(HealthCheckRequest request, StreamObserver<HealthCheckResponse> reply) {
      reply.onNext(HealthCheckResponse.getDefaultInstance());
      reply.onCompleted();
    }
  }

  private static final class Requests extends Handler.Abstract.NonBlocking {
    @Override
    public boolean handle(Request request, Response response, Callback done) {
      Content.Source.consumeAll(request, done);
      return true;
    }
  }

  /** Closes after the first message. */
  public static final class Socket extends Session.Listener.AbstractAutoDemanding {
    @Override
    public void onWebSocketText(String message) {
      getSession().close();
    }
  }
}
