package dev.lastcall.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.lastcall.engine.broker.BrokerLog;
import dev.lastcall.engine.load.TaskIds;
import dev.lastcall.engine.probe.ProbeAgent;
import dev.lastcall.scenario.Spelling;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/** Follows the tasks' records from their topic through those of retries, to a commit or an end. */
final class RecordTrail implements AutoCloseable {
  private final Cluster cluster;
  private final KafkaSubmit submit;
  private final TopicReader reader;
  private final Pending pending = new Pending();
  private final Queue<Consumer<BrokerLog>> news = new ConcurrentLinkedQueue<>();
  private final Set<String> consumed = new HashSet<>();
  private volatile @Nullable TaskIds ids;
  private Map<TopicPartition, Long> committed = Map.of();

  RecordTrail(Cluster cluster, KafkaSubmit submit) {
    this.cluster = cluster;
    this.submit = submit;
    reader = new TopicReader(cluster, false, this::note);
  }

  /** The groups were read just now. A copy is made before its commit, so it is read after. */
  void update(TargetGroup groups, TaskIds ids) {
    this.ids = ids;
    long seen = System.nanoTime();
    committed = new HashMap<>(groups.own().committed());
    for (Group group : groups.everyTargets()) {
      consumed.addAll(group.topics());
      group
          .committed()
          .forEach(
              (partition, offset) -> {
                if (!partition.topic().equals(submit.topic())) {
                  committed.merge(partition, offset, Math::max);
                }
              });
    }
    reader.catchUp(cluster.topics().stream().filter(this::isOnTrail).toList());
    int[] done = pending.commit(committed);
    news.add(log -> Arrays.stream(done).forEach(task -> log.acknowledged(task, seen)));
  }

  private boolean isOnTrail(String topic) {
    return topic.equals(submit.topic()) || consumed.contains(topic) || submit.givesUpTo(topic);
  }

  private void note(
      TopicPartition partition, List<ConsumerRecord<ByteBuffer, ByteBuffer>> records, long nanos) {
    boolean givenUp = submit.givesUpTo(partition.topic());
    String where = "topic " + Spelling.quote(partition.topic());
    for (ConsumerRecord<ByteBuffer, ByteBuffer> record : records) {
      for (int task : tasksOf(record, requireNonNull(ids))) {
        if (givenUp) {
          news.add(log -> log.deadLettered(task, nanos, where));
        } else {
          pending.add(partition, record.offset(), task);
        }
      }
    }
  }

  /** A copy that has lost Lastcall's header is known by the id in it. */
  private static int[] tasksOf(ConsumerRecord<ByteBuffer, ByteBuffer> record, TaskIds ids) {
    Header header = record.headers().lastHeader(ProbeAgent.HEADER);
    if (header != null && header.value() != null) {
      try {
        int task = Integer.parseInt(new String(header.value(), UTF_8));
        if (task == ProbeAgent.FIRST_TRIAL || (task >= 0 && task < ids.size())) {
          return new int[] {task};
        }
      } catch (NumberFormatException rewritten) {
        // A framework may have encoded it anew.
      }
    }
    return ids.within(TopicReader.text(record.key()) + " " + TopicReader.text(record.value()))
        .map(task -> ids.isTrial(task) ? ProbeAgent.FIRST_TRIAL : task)
        .toArray();
  }

  /** Tells what it has found since it last told. */
  void report(BrokerLog log) {
    for (var next = news.poll(); next != null; next = news.poll()) {
      next.accept(log);
    }
  }

  boolean holdsAny() {
    return !pending.partitions().isEmpty();
  }

  BitSet left() {
    return pending.tasks();
  }

  /** The topics with records that are left on a partition for which no offset is committed. */
  Set<String> withoutOffsets() {
    return pending.partitions().stream()
        .filter(partition -> !committed.containsKey(partition))
        .map(TopicPartition::topic)
        .collect(Collectors.toSet());
  }

  @Override
  public void close() {
    reader.close();
  }
}
