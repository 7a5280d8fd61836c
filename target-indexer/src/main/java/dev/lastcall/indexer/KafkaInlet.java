package dev.lastcall.indexer;

import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RebalanceInProgressException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Takes tasks from a topic. One thread owns the consumer, and polls until the very end so that it
 * stays in its group. When it wants no records, it pauses.
 */
public class KafkaInlet implements Inlet {
  private static final Logger LOG = LoggerFactory.getLogger(KafkaInlet.class);
  private static final Duration BEAT = Duration.ofMillis(20);

  private final Workers workers;
  private final Consumer<String, String> consumer;
  private final ResultSink results;
  private final int batch;
  private final Duration commitEvery;
  private final Duration revokeWindow;
  private final Duration closeWindow;
  private final Map<TopicPartition, PartitionOffsets> partitions = new HashMap<>();
  private final Thread poller = new Thread(this::run, "kafka-poll");
  private volatile boolean taking = true;
  private volatile boolean closing;

  public KafkaInlet(Workers workers) {
    this(workers, KafkaClients.consumer(workers.settings()));
  }

  KafkaInlet(Workers workers, Consumer<String, String> consumer) {
    IndexerSettings settings = workers.settings();
    this.workers = workers;
    this.consumer = consumer;
    results = KafkaResultSink.open(settings);
    batch = KafkaClients.batch(settings);
    commitEvery = settings.time("COMMIT_EVERY", "250ms");
    closeWindow = settings.windows().close();
    // The group waits for a member for one poll interval, and then goes on without it.
    Duration patience = KafkaClients.maxPollInterval(settings).dividedBy(2);
    revokeWindow = Collections.min(List.of(settings.windows().drain(), patience));
  }

  @Override
  public void start() {
    consumer.subscribe(List.of(workers.settings().source()), new Rebalancing());
    poller.start();
  }

  @Override
  public void stopTaking() {
    taking = false;
  }

  @Override
  public void close() throws InterruptedException {
    closing = true;
    poller.join(closeWindow.toMillis());
    results.close();
  }

  protected final boolean isTaking() {
    return taking;
  }

  /** Whether all that one poll may return fits. Only this thread adds to the queue. */
  protected boolean hasRoom() {
    return workers.pool().getQueue().remainingCapacity() >= batch;
  }

  protected void handOff(Runnable task, PartitionOffsets offsets, long offset) {
    try {
      workers.pool().execute(task);
    } catch (RejectedExecutionException e) {
      // The pool has just been shut down. The offset stays unfinished, so no commit passes it.
      taking = false;
    }
  }

  protected Map<TopicPartition, OffsetAndMetadata> committable() {
    Map<TopicPartition, OffsetAndMetadata> offsets = new HashMap<>();
    partitions.forEach(
        (partition, own) -> offsets.put(partition, new OffsetAndMetadata(own.committable())));
    return offsets;
  }

  /** Lets their tasks finish and commits them, so that the next owner repeats none. */
  protected void finishAndCommit(Collection<TopicPartition> revoked) {
    List<PartitionOffsets> leaving =
        revoked.stream().map(partitions::get).filter(Objects::nonNull).toList();
    long deadline = after(revokeWindow);
    while (leaving.stream().anyMatch(PartitionOffsets::isBusy)
        && !closing
        && !hasPassed(deadline)) {
      LockSupport.parkNanos(BEAT.toNanos());
    }
    commit();
  }

  private void run() {
    try {
      long nextCommit = after(commitEvery);
      while (!closing) {
        poll();
        if (hasPassed(nextCommit)) {
          // One that fails needs no retry, since the next covers it.
          consumer.commitAsync(committable(), null);
          nextCommit = after(commitEvery);
        }
      }
      commitLast();
    } finally {
      // Leaves the group, so that the others need not wait for its session to end.
      consumer.close(CloseOptions.timeout(closeWindow));
    }
  }

  private void poll() {
    pauseOrResume(consumer.assignment());
    for (ConsumerRecord<String, String> record : consumer.poll(BEAT)) {
      if (taking) {
        take(record);
      }
    }
  }

  private void pauseOrResume(Collection<TopicPartition> assigned) {
    if (taking && hasRoom()) {
      consumer.resume(assigned);
    } else {
      consumer.pause(assigned);
    }
  }

  private void take(ConsumerRecord<String, String> record) {
    TopicPartition partition = new TopicPartition(record.topic(), record.partition());
    PartitionOffsets offsets = partitions.computeIfAbsent(partition, p -> new PartitionOffsets());
    offsets.taken(record.offset());
    handOff(new IndexTask(() -> work(record, offsets)), offsets, record.offset());
  }

  private void work(ConsumerRecord<String, String> record, PartitionOffsets offsets)
      throws InterruptedException {
    if (offsets.isOwned()) {
      String id = Objects.requireNonNullElse(record.value(), "");
      results.publish(id, workers.index().add(id));
      offsets.finished(record.offset());
    }
  }

  /** The group refuses a commit in the middle of a rebalance, which only polling can end. */
  private void commitLast() {
    long deadline = after(closeWindow);
    while (!commit() && !hasPassed(deadline)) {
      poll();
    }
    partitions.clear();
  }

  /** Commits and waits. Returns false if another try after a poll could work. */
  private boolean commit() {
    try {
      consumer.commitSync(committable(), closeWindow);
    } catch (RebalanceInProgressException e) {
      return false;
    } catch (KafkaException e) {
      LOG.warn("What finished since the last commit will be done again: {}", e.toString());
    }
    return true;
  }

  private static long after(Duration window) {
    return System.nanoTime() + window.toNanos();
  }

  private static boolean hasPassed(long deadline) {
    return System.nanoTime() - deadline >= 0;
  }

  /** Runs inside {@code poll()}, on the polling thread. */
  private final class Rebalancing implements ConsumerRebalanceListener {
    /** A new partition is not paused, and the poll that brought it could return its records. */
    @Override
    public void onPartitionsAssigned(Collection<TopicPartition> assigned) {
      pauseOrResume(assigned);
    }

    @Override
    public void onPartitionsRevoked(Collection<TopicPartition> revoked) {
      finishAndCommit(revoked);
      onPartitionsLost(revoked);
    }

    /** They already have another owner, so nothing may be committed. */
    @Override
    public void onPartitionsLost(Collection<TopicPartition> lost) {
      lost.stream()
          .map(partitions::remove)
          .filter(Objects::nonNull)
          .forEach(PartitionOffsets::release);
    }
  }
}
