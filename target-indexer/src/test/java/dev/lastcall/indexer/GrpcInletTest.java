package dev.lastcall.indexer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lastcall.indexer.api.Document;
import dev.lastcall.indexer.api.IndexerGrpc;
import dev.lastcall.indexer.api.Progress;
import io.grpc.ManagedChannel;
import io.grpc.ManagedChannelBuilder;
import io.grpc.Status;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The answers that no lesson reaches. */
@Tag("examples")
class GrpcInletTest {
  private HeldIndex index;
  private GrpcInlet inlet;
  private ManagedChannel channel;

  @BeforeEach
  void start() throws IOException {
    index = new HeldIndex(Map.of("PORT", "0", "WORKERS", "1", "DRAIN_WINDOW", "1ms"));
    inlet = new GrpcInlet(index.workers.settings(), new IndexerCalls(index.workers));
    inlet.start();
    channel = ManagedChannelBuilder.forAddress("127.0.0.1", inlet.port()).usePlaintext().build();
  }

  @AfterEach
  void stop() {
    channel.shutdownNow();
    if (!index.workers.pool().isShutdown()) {
      inlet.stopTaking();
    }
    index.close();
  }

  @Test
  void anIdThatIsAPathIsRefused() throws InterruptedException {
    assertThat(statusOf(call("../admin")).getCode()).isEqualTo(Status.Code.INVALID_ARGUMENT);
    assertThat(index.waiting()).isEmpty();
  }

  @Test
  void callsThatOutlastTheDrainAreToldSo() throws InterruptedException {
    Future<Progress> running = call("a");
    await().until(() -> index.waiting().contains("a"));
    Future<Progress> queued = call("b");
    await().until(() -> index.workers.pool().getQueue().size() == 1);

    new IndexerParts().shutdown(inlet, index.workers).run();

    assertThat(new Status[] {statusOf(running), statusOf(queued)})
        .allMatch(status -> status.getCode() == Status.Code.UNAVAILABLE)
        .extracting(Status::getDescription)
        .containsOnly("Shutting down");
  }

  private Future<Progress> call(String id) {
    return IndexerGrpc.newFutureStub(channel)
        .withDeadlineAfter(30, TimeUnit.SECONDS)
        .index(Document.newBuilder().setId(id).build());
  }

  private static Status statusOf(Future<Progress> call) throws InterruptedException {
    try {
      call.get();
      return Status.OK;
    } catch (ExecutionException e) {
      return Status.fromThrowable(e);
    }
  }
}
