package dev.lastcall.grpc;

import dev.lastcall.engine.clock.RunClock;
import dev.lastcall.engine.load.Arrivals;
import dev.lastcall.engine.load.Driver;
import dev.lastcall.engine.load.TaskIds;
import dev.lastcall.engine.load.Transport;
import dev.lastcall.engine.load.Wiring;
import dev.lastcall.engine.runtime.Endpoint;
import dev.lastcall.scenario.Outcomes;
import dev.lastcall.scenario.Phase;
import dev.lastcall.scenario.Records;
import dev.lastcall.scenario.Workload;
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
    List<Workload> batch = List.of(batch());
    Arrivals arrivals = new Arrivals(batch);
    TaskIds ids = new TaskIds(arrivals, batch);
    Server server =
        NettyServerBuilder.forAddress(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))
            .directExecutor()
            .addService(new Answering())
            .build()
            .start();
    var to = new Endpoint(InetAddress.getLoopbackAddress().getHostAddress(), server.getPort());
    var health = new Schema(List.of(HealthCheckRequest.getDescriptor().getFile().toProto()), "");
    try (Transport transport = new GrpcTransport(batch.get(0), Wiring.NONE, health)) {
      var unused = new Driver(batch, arrivals, ids, List.of(transport)).trial(to, 0, 0).join();
      for (int sent = 0; sent < tasks; sent += BATCH) {
        Driver driver = new Driver(batch, arrivals, ids, List.of(transport));
        driver.drive(to, RunClock.startingIn(Duration.ZERO));
        if (sent + BATCH >= tasks) {
          // A stop comes only once in a run, and must not be timed by how long its code takes to
          // load.
          server.shutdown();
        }
        driver.awaitAnswers();
      }
    } finally {
      server.shutdownNow();
    }
  }

  private static Workload batch() {
    Grpc submit =
        Grpc.to("grpc.health.v1.Health/Check").with(Grpc::message, "{\"service\": \"${id}\"}");
    return Records.blank(Workload.class)
        .with(Workload::name, "warm-up")
        .with(Workload::submit, submit)
        .with(
            Workload::outcomes,
            Records.blank(Outcomes.class)
                .with(Outcomes::source, Records.blank(Outcomes.Response.class)))
        .withLoad(List.of(new Phase.Burst(BATCH)));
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
