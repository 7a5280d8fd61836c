package dev.lastcall.kafka;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.kafka.common.TopicPartition;

/**
 * The tasks' records that the target has yet to commit past. A task has several once the target has
 * copied it to another of its topics, and is acknowledged when the last is committed.
 */
final class Pending {
  private record Copy(long offset, int task) {}

  private final Map<TopicPartition, Queue<Copy>> byPartition = new HashMap<>();
  private final Map<Integer, Integer> copies = new HashMap<>();

  /** Takes a partition's records in order. */
  void add(TopicPartition partition, long offset, int task) {
    byPartition.computeIfAbsent(partition, any -> new ArrayDeque<>()).add(new Copy(offset, task));
    copies.merge(task, 1, Integer::sum);
  }

  /** Drops the records before these offsets, and returns the tasks that have none left. */
  List<Integer> commit(Map<TopicPartition, Long> offsets) {
    List<Integer> done = new ArrayList<>();
    byPartition.forEach(
        (partition, queue) -> {
          long committed = offsets.getOrDefault(partition, 0L);
          while (!queue.isEmpty() && queue.element().offset < committed) {
            int task = queue.remove().task;
            if (copies.computeIfPresent(task, (any, left) -> left == 1 ? null : left - 1) == null) {
              done.add(task);
            }
          }
        });
    return done;
  }

  Set<Integer> tasks() {
    return Collections.unmodifiableSet(copies.keySet());
  }

  /** The partitions that hold any. */
  Stream<TopicPartition> partitions() {
    return byPartition.entrySet().stream()
        .filter(it -> !it.getValue().isEmpty())
        .map(Map.Entry::getKey);
  }
}
