package dev.lastcall.kafka;

import dev.lastcall.engine.broker.BrokerLog;
import java.util.Set;

/** Tells when the target gives up partitions, and when it owns them all again. */
final class Presence {
  private Set<String> members = Set.of();
  private boolean present = true;

  void report(Group group, boolean ownsAll, BrokerLog log) {
    long now = System.nanoTime();
    // A member that was thrown out may be back by the next look, under a new id.
    if (present && !(ownsAll && group.memberIds().containsAll(members))) {
      log.consumerLeft(now);
      present = false;
    }
    if (!present && ownsAll) {
      log.consumerJoined(now);
      present = true;
    }
    members = group.memberIds();
  }
}
