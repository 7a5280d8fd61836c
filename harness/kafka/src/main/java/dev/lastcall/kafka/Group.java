package dev.lastcall.kafka;

import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.common.TopicPartition;

/**
 * A consumer group at one moment.
 *
 * @param hosts where its members connect from
 * @param fixed whether it has members, and each has a {@code group.instance.id}
 * @param owned the partitions that its members have been given
 */
record Group(
    String id,
    Set<String> members,
    Set<String> hosts,
    boolean fixed,
    Set<TopicPartition> owned,
    Map<TopicPartition, Long> committed) {

  static final Group NONE = new Group("", Set.of(), Set.of(), false, Set.of(), Map.of());

  boolean hasMembers() {
    return !members.isEmpty();
  }

  /** The topics that it reads or has read. */
  Set<String> topics() {
    return Stream.concat(owned.stream(), committed.keySet().stream())
        .map(TopicPartition::topic)
        .collect(Collectors.toSet());
  }
}
