package dev.lastcall.check;

import dev.lastcall.history.Life;
import dev.lastcall.history.Sighting;
import dev.lastcall.scenario.State;
import dev.lastcall.scenario.Words;
import java.util.Arrays;
import java.util.List;

/** Says which replicas did a task twice, and what lets that happen. */
record RepeatsByReplicas(Evidence evidence) {
  private static final String ALLOW = " If repeats are harmless, set expect.duplicates.";

  Result explain(int[] repeated, Result plain) {
    Holders holders = new Holders(evidence.ledger());
    Result told =
        plain.details(
            Holders.counted(Arrays.stream(repeated).mapToObj(task -> story(holders, task))));
    int[] shared =
        Arrays.stream(repeated)
            .filter(
                task -> holders.of(task).stream().map(Holders.Held::life).distinct().count() > 1)
            .toArray();
    if (shared.length == 0) {
      return told;
    }
    if (!evidence.workload().carrier().isBroker()) {
      return told.advising(
          "Claim a task in one atomic step before working on it, so that only one replica gets it."
              + ALLOW);
    }
    long inService =
        Arrays.stream(shared).filter(task -> movedBeforeAnyStop(holders.of(task))).count();
    return inService == 0
        ? told.advising(
            "As a replica stops, wait for each task that has begun and "
                + evidence.deliveries().terms(shared[0]).acknowledge()
                + ", before its consumer closes."
                + ALLOW)
        : told.advising(
                "Before a partition or a channel is given up, finish what has begun and "
                    + evidence.deliveries().terms(shared[0]).acknowledge()
                    + ". On Kafka, do that in onPartitionsRevoked."
                    + ALLOW)
            .detail(
                Words.some(
                    inService,
                    "were delivered again while the replica that had them was not stopping, as in a"
                        + " rebalance"));
  }

  private boolean movedBeforeAnyStop(List<Holders.Held> held) {
    int first = held.get(0).life();
    long signal = evidence.history().lives().get(first).signal();
    return held.stream().anyMatch(other -> other.life() != first && other.at() < signal);
  }

  /** Names the time that was not the first holder's doing, since that one may have been slower. */
  private String story(Holders holders, int task) {
    List<Sighting> once = evidence.ledger().sightings(task, Sighting.Kind.ONCE);
    List<Sighting> times =
        once.size() > 1
            ? once
            : evidence.ledger().outcomes(task).stream()
                .filter(it -> it.state() == State.COMPLETED)
                .map(it -> new Sighting(task, Sighting.Kind.ONCE, it.seen(), "", it.life()))
                .toList();
    int first =
        holders.of(task).stream().mapToInt(Holders.Held::life).findFirst().orElse(Life.UNKNOWN);
    return times.stream()
        .reduce((earlier, later) -> later.life() == first ? earlier : later)
        .map(again -> holders.story(task, "done again", again.at(), again.life()))
        .orElse("done again by a replica that no witness names");
  }
}
