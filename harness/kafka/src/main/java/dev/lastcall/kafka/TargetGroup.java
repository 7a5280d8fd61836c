package dev.lastcall.kafka;

import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Spelling;
import dev.lastcall.scenario.Words;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Finds the group in which the target consumes a topic, and follows it from life to life. */
final class TargetGroup {
  private final KafkaSubmit submit;

  /** Where the target's members have connected from. Its other groups are known by that. */
  private final Set<String> hosts = new HashSet<>();

  private final Set<String> others = new HashSet<>();
  private List<Group> all = List.of();
  private Group own = Group.NONE;

  /** Once a life has ended, the groups that there were. The next may have a new one. */
  private @Nullable Set<String> ofEarlierLives;

  TargetGroup(KafkaSubmit submit) {
    this.submit = submit;
  }

  void update(List<Group> groups) {
    all = groups;
    String id = submit.group() != null ? submit.group() : choose();
    own = all.stream().filter(it -> it.id().equals(id)).findFirst().orElse(Group.NONE);
    hosts.addAll(own.hosts());
    withTargetsMembers().forEach(group -> others.add(group.id()));
  }

  private String choose() {
    Set<String> earlier = ofEarlierLives;
    boolean found = !own.equals(Group.NONE);
    if (found && (earlier == null || own.hasMembers())) {
      return own.id();
    }
    return readers().stream()
        .map(Group::id)
        .filter(id -> earlier == null || !earlier.contains(id))
        .findFirst()
        .orElse(own.id());
  }

  private List<Group> readers() {
    return all.stream().filter(group -> group.topics().contains(submit.topic())).toList();
  }

  /** Refuses to guess between groups. Only the first life's start is held to that. */
  void requireOne() {
    List<String> readers = readers().stream().map(Group::id).toList();
    if (submit.group() == null && ofEarlierLives == null && readers.size() > 1) {
      throw new SetupException(
          "Several groups read topic %s: %s. Name the target's with submit.kafka.group."
              .formatted(Spelling.quote(submit.topic()), TopicNames.listed(readers)));
    }
  }

  void lifeEnded() {
    ofEarlierLives = all.stream().map(Group::id).collect(Collectors.toSet());
  }

  Group own() {
    return own;
  }

  /** Whether it has ever had a member. One that calls {@code assign()} has none. */
  boolean subscribes() {
    return !hosts.isEmpty();
  }

  /** The groups in which the target has a member now. */
  List<Group> withTargetsMembers() {
    return all.stream().filter(it -> !Collections.disjoint(it.hosts(), hosts)).toList();
  }

  /** Its own group, and each other in which the target has been seen, such as one for retries. */
  List<Group> everyTargets() {
    return all.stream().filter(it -> it.equals(own) || others.contains(it.id())).toList();
  }

  /** Whether some group has members that own partitions, of any topic. */
  boolean anyConsumes() {
    return all.stream().anyMatch(group -> !group.owned().isEmpty());
  }

  /** Why its members do not own all of these partitions, and what to change. */
  String whyNot(Set<TopicPartition> partitions) {
    String topic = Spelling.quote(submit.topic());
    if (own.topics().contains(submit.topic()) && own.hasMembers()) {
      return "Group %s owns %s of the %s of topic %s."
          .formatted(
              Spelling.quote(own.id()),
              partitions.stream().filter(own.owned()::contains).count(),
              Words.count(partitions.size(), "partition"),
              topic);
    }
    String which = submit.group() == null ? "" : " " + Spelling.quote(submit.group());
    String found =
        all.stream()
            .filter(group -> !group.topics().isEmpty())
            .map(it -> Spelling.quote(it.id()) + " reads " + TopicNames.listed(it.topics()))
            .collect(Collectors.joining("; "));
    return "No group%s consumes topic %s. ".formatted(which, topic)
        + (found.isEmpty()
            ? "Pass ${%s.bootstrap} to the target in target.env or target.args."
                .formatted(submit.broker())
            : "Group " + found + ".");
  }
}
