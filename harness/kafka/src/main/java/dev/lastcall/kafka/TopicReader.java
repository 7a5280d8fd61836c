package dev.lastcall.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lastcall.engine.runtime.Waiting;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteBufferDeserializer;
import org.jspecify.annotations.Nullable;

/** Reads committed records as they come, on a thread of its own, and joins no group. */
final class TopicReader implements AutoCloseable {
  private static final Duration POLL = Duration.ofMillis(10);

  /** Takes some of a partition's records, in order, on the reader's thread. */
  interface Sink {
    void arrived(
        TopicPartition partition, List<ConsumerRecord<ByteBuffer, ByteBuffer>> records, long nanos);
  }

  private final Cluster cluster;
  private final Set<TopicPartition> followed = ConcurrentHashMap.newKeySet();
  private final Map<TopicPartition, Long> positions = new ConcurrentHashMap<>();
  private final Sink sink;
  private final CompletableFuture<Boolean> reading;
  private volatile boolean closed;

  /** Unless it is prompt, the broker gathers records for a moment, which costs far less. */
  TopicReader(Cluster cluster, boolean prompt, Sink sink) {
    this.cluster = cluster;
    this.sink = sink;
    Map<String, Object> settings =
        cluster.settings(
            Map.of(
                "isolation.level",
                "read_committed",
                "auto.offset.reset",
                "earliest",
                "allow.auto.create.topics",
                false,
                "max.poll.records",
                1_000,
                "fetch.min.bytes",
                prompt ? 1 : 1 << 20,
                "fetch.max.wait.ms",
                prompt ? 100 : 40));
    reading = Waiting.inBackground("kafka-reader", () -> readUntilClosed(settings));
  }

  /** Follows these topics from their start, and returns once all that they hold has arrived. */
  void catchUp(Collection<String> topics) {
    Set<TopicPartition> partitions = cluster.partitions(topics);
    followed.addAll(partitions);
    Map<TopicPartition, Long> ends = cluster.ends(partitions);
    Cluster.waitFor(
        "the records of " + TopicNames.listed(topics),
        () ->
            reading.isDone()
                || partitions.stream()
                    .allMatch(it -> positions.getOrDefault(it, 0L) >= ends.getOrDefault(it, 0L)));
    requireWell();
  }

  /** A key or a value as text. Most are never needed as that. */
  static String text(@Nullable ByteBuffer bytes) {
    return bytes == null ? "" : UTF_8.decode(bytes.duplicate()).toString();
  }

  /** Throws if the reading has failed. */
  void requireWell() {
    if (reading.isDone()) {
      Cluster.get(reading);
    }
  }

  private boolean readUntilClosed(Map<String, Object> settings) throws InterruptedException {
    try (var consumer =
        new KafkaConsumer<>(settings, new ByteBufferDeserializer(), new ByteBufferDeserializer())) {
      while (!closed) {
        if (followed.isEmpty()) {
          Thread.sleep(POLL.toMillis());
        } else {
          readOnce(consumer);
        }
      }
    }
    return true;
  }

  private void readOnce(KafkaConsumer<ByteBuffer, ByteBuffer> consumer) {
    if (consumer.assignment().size() < followed.size()) {
      consumer.assign(Set.copyOf(followed));
    }
    ConsumerRecords<ByteBuffer, ByteBuffer> records = consumer.poll(POLL);
    long now = System.nanoTime();
    records.partitions().forEach(it -> sink.arrived(it, records.records(it), now));
    consumer.assignment().forEach(it -> positions.put(it, consumer.position(it, Cluster.LIMIT)));
  }

  /** Waits, since the broker's next run may have topics of the same names. */
  @Override
  public void close() {
    closed = true;
    Waiting.within(Duration.ofSeconds(1), reading.exceptionally(failure -> false));
  }
}
