package dev.lastcall.engine.run;

import static java.util.Objects.requireNonNull;

import dev.lastcall.engine.broker.Inbox;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/**
 * Tells which of a broker's consumers are which replica's. Replicas that consume start one at a
 * time, so a new name is the latest one's.
 */
final class ConsumerNames {
  private final Map<Inbox, Map<String, Integer>> owners = new HashMap<>();
  private volatile int latest;

  ConsumerNames(RunParts parts) {
    for (int w = 0; w < parts.scenario.workloads().size(); w++) {
      if (parts.driver.transport(w) instanceof Inbox inbox) {
        owners.put(inbox, new ConcurrentHashMap<>());
      }
    }
  }

  boolean any() {
    return !owners.isEmpty();
  }

  /** Says that this replica is about to be started. */
  void expect(int life) throws InterruptedException {
    refresh();
    latest = life;
  }

  Set<String> of(int life, Inbox inbox) {
    return requireNonNull(owners.get(inbox)).entrySet().stream()
        .filter(owner -> owner.getValue() == life)
        .map(Map.Entry::getKey)
        .collect(Collectors.toSet());
  }

  /** Notes the names that are new. */
  void refresh() throws InterruptedException {
    for (var broker : owners.entrySet()) {
      Inbox inbox = broker.getKey();
      synchronized (inbox) {
        inbox.consumers().forEach(name -> broker.getValue().putIfAbsent(name, latest));
      }
    }
  }

  /** The broker's word that this replica consumes. */
  ReadySign sign(int life, Inbox inbox) {
    return new ReadySign() {
      @Override
      public boolean shows() throws InterruptedException {
        refresh();
        return !of(life, inbox).isEmpty();
      }

      @Override
      public String whyNot() {
        return "The broker shows no new consumer. Replicas must share a queue, or a consumer group"
            + " in which each has an id of its own.";
      }
    };
  }
}
