package dev.lastcall.kafka;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.common.TopicPartition;

/**
 * A consumer group at one moment.
 *
 * @param owned the partitions that its members have been given
 */
record Group(
    String id,
    List<Member> members,
    Set<TopicPartition> owned,
    Map<TopicPartition, Long> committed) {

  static final Group NONE = new Group("", List.of(), Set.of(), Map.of());

  /** One consumer. Only a static one has an instance, which is its {@code group.instance.id}. */
  record Member(String id, String host, Optional<String> instance) {}

  Set<String> memberIds() {
    return members.stream().map(Member::id).collect(Collectors.toSet());
  }

  /** Where its members connect from. */
  Set<String> hosts() {
    return members.stream().map(Member::host).collect(Collectors.toSet());
  }

  /** Whether each of its members is static. */
  boolean fixed() {
    return members.stream().allMatch(member -> member.instance.isPresent());
  }

  /** As if it had no other members than these. */
  Group only(Set<String> ids) {
    return new Group(
        id, members.stream().filter(it -> ids.contains(it.id)).toList(), owned, committed);
  }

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
