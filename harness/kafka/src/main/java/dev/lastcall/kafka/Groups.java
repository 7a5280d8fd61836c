package dev.lastcall.kafka;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.ConsumerGroupDescription;
import org.apache.kafka.clients.admin.MemberDescription;
import org.apache.kafka.clients.admin.RemoveMembersFromConsumerGroupOptions;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.GroupIdNotFoundException;

/** Reads and clears a broker's consumer groups, of either protocol. */
record Groups(Cluster cluster) {

  List<Group> all() {
    List<Group> groups = new ArrayList<>();
    for (var described : cluster.admin.describeConsumerGroups(ids()).describedGroups().values()) {
      try {
        groups.add(read(Cluster.get(described)));
      } catch (GroupIdNotFoundException deleted) {
        // It went after it was listed.
      }
    }
    return groups;
  }

  /** Removes a group's members, as the end of their sessions would. */
  void evict(Group group) {
    try {
      var everyone = new RemoveMembersFromConsumerGroupOptions();
      Cluster.get(cluster.admin.removeMembersFromConsumerGroup(group.id(), everyone).all());
    } catch (KafkaException | IllegalArgumentException e) {
      // A member may have left meanwhile. Callers look again.
    }
  }

  void deleteAll() {
    Cluster.waitFor(
        "groups to empty",
        () -> {
          List<Group> inUse = all().stream().filter(Group::hasMembers).toList();
          inUse.forEach(this::evict);
          return inUse.isEmpty();
        });
    Cluster.get(cluster.admin.deleteConsumerGroups(ids()).all());
  }

  @SuppressWarnings({"deprecation", "removal"}) // Its successor came only with 4.0.
  private List<String> ids() {
    return Cluster.get(cluster.admin.listConsumerGroups().all()).stream()
        .map(listed -> listed.groupId())
        .toList();
  }

  private Group read(ConsumerGroupDescription group) {
    Map<TopicPartition, Long> committed = new HashMap<>();
    Cluster.get(
            cluster.admin.listConsumerGroupOffsets(group.groupId()).partitionsToOffsetAndMetadata())
        .forEach(
            (partition, offset) -> {
              if (offset != null) {
                committed.put(partition, offset.offset());
              }
            });
    Collection<MemberDescription> members = group.members();
    return new Group(
        group.groupId(),
        members.stream()
            .map(it -> new Group.Member(it.consumerId(), it.host(), it.groupInstanceId()))
            .toList(),
        members.stream()
            .flatMap(member -> member.assignment().topicPartitions().stream())
            .collect(Collectors.toSet()),
        committed);
  }
}
