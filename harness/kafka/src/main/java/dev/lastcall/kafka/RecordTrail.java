package dev.lastcall.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lastcall.engine.broker.BrokerLog;
import dev.lastcall.engine.load.TaskIds;
import dev.lastcall.engine.probe.ProbeAgent;
import dev.lastcall.scenario.Spelling;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.header.Header;

/** Follows the tasks' records from their topic through those of retries, to a commit or an end. */
final class RecordTrail implements AutoCloseable {
  private final Cluster cluster;
  private final KafkaSubmit submit;
  private final TopicReader reader;
  private final Pending pending = new Pending();
  private final List<Consumer<BrokerLog>> news = new ArrayList<>();
  private final Set<String> consumed = new HashSet<>();
  private Map<TopicPartition, Long> committed = Map.of();

  RecordTrail(Cluster cluster, KafkaSubmit submit) {
    this.cluster = cluster;
    this.submit = submit;
    reader = new TopicReader(cluster, false);
  }

  /** The groups were read just now. A copy is made before its commit, so it is read after. */
  void update(TargetGroup groups, TaskIds ids) {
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
    reader.drain(arrived -> note(arrived, ids));
    List<Integer> done = pending.commit(committed);
    news.add(log -> done.forEach(task -> log.acknowledged(task, seen)));
  }

  private boolean isOnTrail(String topic) {
    return topic.equals(submit.topic()) || consumed.contains(topic) || submit.givesUpTo(topic);
  }

  private void note(TopicReader.Arrived arrived, TaskIds ids) {
    ConsumerRecord<String, String> record = arrived.record();
    String topic = record.topic();
    boolean givenUp = submit.givesUpTo(topic);
    for (int task : tasksOf(record, ids)) {
      if (givenUp) {
        long nanos = arrived.nanos();
        news.add(log -> log.deadLettered(task, nanos, "topic " + Spelling.quote(topic)));
      } else {
        pending.add(new TopicPartition(topic, record.partition()), record.offset(), task);
      }
    }
  }

  /** A copy that has lost Lastcall's header is known by the id in it. */
  private static int[] tasksOf(ConsumerRecord<String, String> record, TaskIds ids) {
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
    return ids.within(record.key() + " " + record.value())
        .map(task -> ids.isTrial(task) ? ProbeAgent.FIRST_TRIAL : task)
        .toArray();
  }

  /** Tells what it has found since it last told. */
  void report(BrokerLog log) {
    news.forEach(each -> each.accept(log));
    news.clear();
  }

  boolean holdsAny() {
    return !pending.tasks().isEmpty();
  }

  BitSet left() {
    BitSet tasks = new BitSet();
    pending.tasks().stream().filter(task -> task != ProbeAgent.FIRST_TRIAL).forEach(tasks::set);
    return tasks;
  }

  /** The topics with records that are left on a partition for which no offset is committed. */
  Set<String> withoutOffsets() {
    return pending
        .partitions()
        .filter(partition -> !committed.containsKey(partition))
        .map(TopicPartition::topic)
        .collect(Collectors.toSet());
  }

  @Override
  public void close() {
    reader.close();
  }
}
