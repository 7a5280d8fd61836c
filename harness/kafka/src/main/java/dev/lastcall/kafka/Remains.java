package dev.lastcall.kafka;

import dev.lastcall.engine.broker.BrokerLog;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Clears what a target that has exited still holds in the broker, rather than wait for timeouts.
 */
final class Remains {
  /**
   * Kafka does not say whose a transaction is. One that was open at a replica's exit, and still is
   * so much later, is taken for that replica's.
   */
  private static final Duration ABANDONED = Duration.ofSeconds(5);

  /** After a replica has left its group, a long transaction is more likely another's. */
  private static final Duration ABANDONED_AFTER_GOODBYE = Duration.ofSeconds(20);

  private static final String ABORTED =
      "The target exited with a transaction open. Lastcall aborted it. In production it would"
          + " block readers until its producer came back or transaction.timeout.ms had passed.";

  private final Cluster cluster;
  private final TargetGroup target;
  private final Transactions transactions;

  /** Each with the {@link System#nanoTime} at which it counts as abandoned. */
  private final Map<Transactions.Open, Long> suspects = new HashMap<>();

  Remains(Cluster cluster, TargetGroup target) {
    this.cluster = cluster;
    this.target = target;
    transactions = new Transactions(cluster);
  }

  void clear(BrokerLog log) {
    Groups groups = new Groups(cluster);
    target.update(groups.all());
    List<Group> stale = target.withTargetsMembers();
    if (!stale.isEmpty()) {
      stale.forEach(groups::evict);
      Cluster.waitFor("the target's group to empty", () -> emptied(groups));
      log.intervened(removed(stale));
    }
    if (transactions.abortAbandoned()) {
      log.intervened(ABORTED);
    }
  }

  /** Removes one replica's members, and no others. {@link #followUp} does the rest. */
  void clear(Set<String> members, BrokerLog log) {
    target.update(new Groups(cluster).all());
    List<Group> stale =
        target.withTargetsMembers().stream()
            .map(group -> group.only(members))
            .filter(Group::hasMembers)
            .toList();
    long due =
        System.nanoTime() + (stale.isEmpty() ? ABANDONED_AFTER_GOODBYE : ABANDONED).toNanos();
    transactions.open().forEach(open -> suspects.merge(open, due, Math::min));
    if (!stale.isEmpty()) {
      stale.forEach(new Farewell(cluster.server)::sayFor);
      log.intervened(removed(stale));
    }
  }

  /** Aborts the transactions that replicas have left open. */
  void followUp(BrokerLog log) {
    long now = System.nanoTime();
    if (suspects.values().stream().allMatch(due -> due > now)) {
      return;
    }
    suspects.keySet().retainAll(transactions.open());
    Set<Transactions.Open> abandoned = new HashSet<>(suspects.keySet());
    abandoned.removeIf(open -> suspects.getOrDefault(open, now) > now);
    if (!abandoned.isEmpty()) {
      transactions.abort(abandoned);
      suspects.keySet().removeAll(abandoned);
      log.intervened(ABORTED);
    }
  }

  private static String removed(List<Group> stale) {
    String how =
        stale.stream().allMatch(Group::fixed)
            ? "The target's static members stayed in group %s, as they do. Lastcall removed them."
                + " In production their partitions would wait for the same group.instance.id, or"
            : "The target exited without leaving group %s. Lastcall removed its members. In"
                + " production their partitions would wait";
    return how.formatted(TopicNames.listed(stale.stream().map(Group::id).toList()))
        + " for the session timeout, 45 s by default.";
  }

  private boolean emptied(Groups groups) {
    target.update(groups.all());
    if (target.own().hasMembers()) {
      groups.evict(target.own());
    }
    return !target.own().hasMembers();
  }
}
