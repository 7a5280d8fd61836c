package dev.lastcall.indexer;

import io.grpc.Server;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.grpc.protobuf.services.HealthStatusManager;
import io.grpc.protobuf.services.ProtoReflectionServiceV1;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** Takes tasks as gRPC calls. It also serves reflection and the health service. */
public final class GrpcInlet implements Inlet {
  private final HealthStatusManager health = new HealthStatusManager();
  private final Server server;
  private final Duration closeWindow;

  public GrpcInlet(IndexerSettings settings, IndexerCalls calls) {
    closeWindow = settings.windows().close();
    InetSocketAddress address =
        new InetSocketAddress(
            settings.text("HOST", "127.0.0.1"), settings.number("PORT", 50051, 0, 65_535));
    server =
        NettyServerBuilder.forAddress(address)
            // The default is an unbounded pool, and these handlers only hand over.
            .directExecutor()
            .addService(calls)
            .addService(health.getHealthService())
            .addService(ProtoReflectionServiceV1.newInstance())
            .build();
  }

  @Override
  public void start() throws IOException {
    server.start();
  }

  int port() {
    return server.getPort();
  }

  /** Says NOT_SERVING, and sends GOAWAY so that clients take new calls elsewhere. */
  @Override
  public void stopTaking() {
    health.enterTerminalState();
    server.shutdown();
  }

  /** Waits for the last replies to leave. A health watch never ends by itself, and is cut. */
  @Override
  public void close() throws InterruptedException {
    if (!server.awaitTermination(closeWindow.toMillis(), TimeUnit.MILLISECONDS)) {
      server.shutdownNow();
    }
  }
}
