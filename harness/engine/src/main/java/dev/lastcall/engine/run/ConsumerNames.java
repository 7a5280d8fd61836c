package dev.lastcall.engine.run;

import static java.util.Objects.requireNonNull;

import dev.lastcall.engine.broker.ClientOwners;
import dev.lastcall.engine.broker.Inbox;
import dev.lastcall.engine.runtime.TargetProcess;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListMap;

/** Keeps each broker's names for the consumers of each replica. They start one at a time. */
final class ConsumerNames {
  private final Map<Inbox, ClientOwners> owners = new HashMap<>();
  private final Map<Integer, TargetProcess> started =
      new ConcurrentSkipListMap<>(Comparator.reverseOrder());
  private final int beforeLoad;
  private volatile int latest;

  ConsumerNames(RunParts first) {
    beforeLoad = first.scenario.replicas();
    started.put(0, first.target);
    for (int w = 0; w < first.scenario.workloads().size(); w++) {
      if (first.driver.transport(w) instanceof Inbox inbox) {
        owners.put(inbox, new ClientOwners());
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

  void launched(int life, TargetProcess process) {
    started.put(life, process);
  }

  Set<String> of(int life, Inbox inbox) {
    return requireNonNull(owners.get(inbox)).of(life);
  }

  /** Notes the consumers that are new. */
  void refresh() throws InterruptedException {
    for (var broker : owners.entrySet()) {
      Inbox inbox = broker.getKey();
      synchronized (inbox) {
        broker.getValue().note(inbox.consumers(), replicas());
      }
    }
  }

  private List<ClientOwners.Candidate> replicas() {
    List<ClientOwners.Candidate> all = new ArrayList<>();
    int next = latest;
    if (!started.containsKey(next)) {
      all.add(new ClientOwners.Candidate(next, Set.of(), true));
    }
    started.forEach(
        (life, it) ->
            all.add(new ClientOwners.Candidate(life, it.addresses(), !it.ended().isDone())));
    return all;
  }

  /** The broker's word that this replica consumes. Before the load, a rebalance must be over. */
  ReadySign sign(int life, Inbox inbox) {
    return new ReadySign() {
      private Optional<String> unsettled = Optional.empty();

      @Override
      public boolean shows() throws InterruptedException {
        refresh();
        if (!requireNonNull(owners.get(inbox)).consumes(life)) {
          return false;
        }
        synchronized (inbox) {
          unsettled = life < beforeLoad ? inbox.whyNotConsuming() : Optional.empty();
        }
        return unsettled.isEmpty();
      }

      @Override
      public String whyNot() {
        return unsettled.orElse(
            "The broker shows no new consumer. Replicas must share a queue or a consumer group.");
      }
    };
  }
}
