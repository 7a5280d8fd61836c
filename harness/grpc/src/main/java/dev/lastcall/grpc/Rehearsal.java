package dev.lastcall.grpc;

import dev.lastcall.engine.clock.RunClock;
import dev.lastcall.engine.load.Driver;
import dev.lastcall.engine.load.Transport;
import dev.lastcall.engine.load.WarmUpBatch;
import dev.lastcall.engine.load.Wiring;
import dev.lastcall.engine.runtime.Endpoint;
import io.grpc.Server;
import io.grpc.Status;
import io.grpc.health.v1.HealthCheckRequest;
import io.grpc.health.v1.HealthCheckResponse;
import io.grpc.health.v1.HealthGrpc;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.grpc.stub.StreamObserver;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** Calls a server of its own, so that the load meets no code that is cold. */
final class Rehearsal {
  private static final int BATCH = 50;

  private Rehearsal() {}

  static void run(int tasks) throws IOException, InterruptedException {
    Grpc submit =
        Grpc.to("grpc.health.v1.Health/Check").with(Grpc::message, "{\"service\": \"${id}\"}");
    WarmUpBatch batch = WarmUpBatch.of(submit, BATCH).synchronous();
    Server server =
        NettyServerBuilder.forAddress(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))
            .directExecutor()
            .addService(new Answering())
            .build()
            .start();
    var to = new Endpoint(InetAddress.getLoopbackAddress().getHostAddress(), server.getPort());
    var health = new Schema(List.of(HealthCheckRequest.getDescriptor().getFile().toProto()), "");
    try (Transport transport = new GrpcTransport(batch.workload(), Wiring.NONE, health)) {
      var unused = batch.driver(transport).trial(to, 0, 0).join();
      batch.send(transport, to, tasks - BATCH);
      Driver last = batch.driver(transport);
      last.drive(to, RunClock.startingIn(Duration.ZERO));
      // A stop comes only once in a run, and must not be timed by how long its code takes to load.
      server.shutdown();
      last.awaitAnswers();
    } finally {
      server.shutdownNow();
    }
  }

  /** Rejects some calls, as a target will. */
  private static final class Answering extends HealthGrpc.HealthImplBase {
    private final AtomicInteger calls = new AtomicInteger();

    @Override
    public void check(HealthCheckRequest request, StreamObserver<HealthCheckResponse> reply) {
      if (calls.incrementAndGet() % 8 == 0) {
        reply.onError(Status.UNAVAILABLE.asException());
      } else {
        reply.onNext(HealthCheckResponse.getDefaultInstance());
        reply.onCompleted();
      }
    }
  }
}
