package dev.lastcall.kafka;

import dev.lastcall.engine.probe.ProbeAgent;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.common.TopicPartition;

/**
 * The tasks' records that the target has yet to commit past. A task has several once the target has
 * copied it to another of its topics, and is acknowledged when the last is committed. It keeps
 * columns rather than objects, which the collector would stop the driver to copy. Thread-safe.
 */
final class Pending {
  private final Map<TopicPartition, Records> byPartition = new HashMap<>();
  private int[] copies = new int[0];

  /** One partition's records. Those from {@code first} to {@code end} are pending. */
  private static final class Records {
    long[] offsets = new long[0];
    int[] tasks = new int[0];
    int first;
    int end;

    void add(long offset, int task) {
      if (end == offsets.length) {
        int room = Math.max(16, 2 * (end - first));
        offsets = Arrays.copyOfRange(offsets, first, first + room);
        tasks = Arrays.copyOfRange(tasks, first, first + room);
        end -= first;
        first = 0;
      }
      offsets[end] = offset;
      tasks[end++] = task;
    }
  }

  /** Takes a partition's records in order. */
  synchronized void add(TopicPartition partition, long offset, int task) {
    byPartition.computeIfAbsent(partition, any -> new Records()).add(offset, task);
    if (task != ProbeAgent.FIRST_TRIAL) {
      if (task >= copies.length) {
        copies = Arrays.copyOf(copies, 2 * task + 1);
      }
      copies[task]++;
    }
  }

  /** Drops the records before these offsets, and returns the load's tasks that have none left. */
  synchronized int[] commit(Map<TopicPartition, Long> offsets) {
    IntStream.Builder done = IntStream.builder();
    byPartition.forEach(
        (partition, records) -> {
          long committed = offsets.getOrDefault(partition, 0L);
          while (records.first < records.end && records.offsets[records.first] < committed) {
            int task = records.tasks[records.first++];
            if (task != ProbeAgent.FIRST_TRIAL && --copies[task] == 0) {
              done.add(task);
            }
          }
        });
    return done.build().toArray();
  }

  /** The load's tasks that have any. */
  synchronized BitSet tasks() {
    BitSet tasks = new BitSet();
    IntStream.range(0, copies.length).filter(task -> copies[task] > 0).forEach(tasks::set);
    return tasks;
  }

  /** The partitions that hold any, a trial task's too. */
  synchronized List<TopicPartition> partitions() {
    return byPartition.entrySet().stream()
        .filter(it -> it.getValue().first < it.getValue().end)
        .map(Map.Entry::getKey)
        .toList();
  }
}
