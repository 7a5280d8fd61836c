package dev.lastcall.indexer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.MockConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A rebalance, which no lesson reaches, since each has one consumer at a time. */
@Tag("examples")
class KafkaInletTest {
  private static final TopicPartition PARTITION = new TopicPartition("documents", 0);

  private final List<Long> commits = new CopyOnWriteArrayList<>();
  private final MockConsumer<String, String> consumer =
      new MockConsumer<>("earliest") {
        @Override
        public void commitSync(Map<TopicPartition, OffsetAndMetadata> offsets, Duration timeout) {
          offsets.values().forEach(offset -> commits.add(offset.offset()));
        }
      };

  @Test
  void aPartitionIsGivenUpOnlyOnceItsTasksAreDoneAndCommitted()
      throws IOException, InterruptedException {
    try (HeldIndex index = new HeldIndex(Map.of("COMMIT_EVERY", "10m"))) {
      CountDownLatch revoking = new CountDownLatch(1);
      consumer.schedulePollTask(() -> assignWith("a", "b"));
      consumer.schedulePollTask(
          () -> {
            revoking.countDown();
            consumer.rebalance(List.of());
          });
      KafkaInlet inlet = new KafkaInlet(index.workers, consumer);
      inlet.start();
      try {
        await().until(() -> revoking.getCount() == 0 && index.waiting().equals(Set.of("a", "b")));
        index.answer("b");
        index.answer("a");
        await().until(() -> !commits.isEmpty());
      } finally {
        inlet.close();
      }
    }

    assertThat(commits).containsExactly(2L);
  }

  private void assignWith(String... ids) {
    consumer.updateBeginningOffsets(Map.of(PARTITION, 0L));
    consumer.rebalance(List.of(PARTITION));
    for (int offset = 0; offset < ids.length; offset++) {
      consumer.addRecord(new ConsumerRecord<>(PARTITION.topic(), 0, offset, "", ids[offset]));
    }
  }
}
