package dev.lastcall.grpc;

import dev.lastcall.engine.run.GrpcHealth;
import dev.lastcall.engine.runtime.Endpoint;
import dev.lastcall.scenario.Spelling;
import dev.lastcall.scenario.Target;
import io.grpc.ManagedChannel;
import io.grpc.Status;
import io.grpc.health.v1.HealthCheckRequest;
import io.grpc.health.v1.HealthCheckResponse.ServingStatus;
import io.grpc.health.v1.HealthGrpc;
import io.grpc.stub.MetadataUtils;
import java.io.IOException;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;

/** One call of the standard health service, as the kubelet makes it. */
public final class HealthQuestion implements GrpcHealth {
  private static final int TIMEOUT_SECONDS = 2;

  @Override
  public Optional<String> whyNotReady(Endpoint to, Target.Ready ready)
      throws IOException, InterruptedException {
    Greeting greeting = Greeting.from(to, ready.https());
    if (greeting.speaks() == Greeting.Speaks.NOTHING) {
      throw new IOException("no reply");
    }
    if (greeting.speaks() != Greeting.Speaks.HTTP2) {
      // Unless the scenario asks for this check, the trial task tells the user at once.
      return ready.grpc() ? greeting.mismatch("target.ready.https") : Optional.empty();
    }
    try {
      ServingStatus status = ask(to, ready);
      return status == ServingStatus.SERVING
          ? Optional.empty()
          : Optional.of(
              "Its gRPC health service says %s. If it takes calls all the same, set target.ready: tcp."
                  .formatted(status));
    } catch (ExecutionException e) {
      return whyNot(Status.fromThrowable(e).getCode(), ready);
    }
  }

  private static ServingStatus ask(Endpoint to, Target.Ready ready)
      throws ExecutionException, InterruptedException {
    String service = Objects.requireNonNullElse(ready.service(), "");
    ManagedChannel channel = Channels.open(to, ready.https());
    try {
      return HealthGrpc.newFutureStub(channel)
          .withInterceptors(
              MetadataUtils.newAttachHeadersInterceptor(CallTemplate.metadata(ready.headers())))
          .withDeadlineAfter(TIMEOUT_SECONDS, TimeUnit.SECONDS)
          .check(HealthCheckRequest.newBuilder().setService(service).build())
          .get()
          .getStatus();
    } finally {
      channel.shutdownNow();
    }
  }

  private static Optional<String> whyNot(Status.Code code, Target.Ready ready) {
    if (!ready.grpc() && code != Status.Code.UNAVAILABLE && code != Status.Code.DEADLINE_EXCEEDED) {
      return Optional.empty();
    }
    return Optional.of(
        switch (code) {
          case UNIMPLEMENTED -> "It has no gRPC health service. Add one, or set target.ready: tcp.";
          case NOT_FOUND ->
              "Its gRPC health service does not know the service %s. Check target.ready.service."
                  .formatted(Spelling.quote(Objects.requireNonNullElse(ready.service(), "")));
          case UNAUTHENTICATED, PERMISSION_DENIED ->
              "Its gRPC health check ended with %s. Give the credentials in target.ready.headers."
                  .formatted(code);
          default -> "Its gRPC health check ended with " + code + ".";
        });
  }
}
