package dev.lastcall.kafka;

import dev.lastcall.engine.broker.BrokerLog;
import java.util.List;

/**
 * Clears what a target that has exited still holds in the broker, rather than wait for timeouts.
 */
record Remains(Cluster cluster, TargetGroup target) {

  void clear(BrokerLog log) {
    Groups groups = new Groups(cluster);
    target.update(groups.all());
    List<Group> stale = target.withTargetsMembers();
    if (!stale.isEmpty()) {
      stale.forEach(groups::evict);
      Cluster.waitFor("the target's group to empty", () -> emptied(groups));
      log.intervened(removed(stale));
    }
    if (new Transactions(cluster).abortAbandoned()) {
      log.intervened(
          "The target exited with a transaction open. Lastcall aborted it. In production it would"
              + " block readers until its producer came back or transaction.timeout.ms had"
              + " passed.");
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
