package dev.lastcall.check;

import static dev.lastcall.history.Micros.NEVER;

import dev.lastcall.history.Answer;
import dev.lastcall.history.AppliedFault;
import dev.lastcall.history.Life;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * A consumer that stopped working well before the signal. Its broker keeps every message and the
 * restart does them, so no other witness would object.
 */
record StalledConsumer(Evidence evidence) {
  Optional<Result> doubt() {
    return asAWhole().or(() -> passedOver().flatMap(PassedOver::doubt));
  }

  Optional<String> blindSpot() {
    return passedOver().flatMap(PassedOver::blindSpot);
  }

  private Optional<PassedOver> passedOver() {
    return evidence.workload().carrier().isBroker() && evidence.terminating() != NEVER
        ? Optional.of(new PassedOver(evidence, patience(ends())))
        : Optional.empty();
  }

  private long[] ends() {
    return evidence
        .tasks(Answer.ACCEPTED)
        .mapToLong(evidence.ledger()::finished)
        .filter(at -> at != NEVER)
        .sorted()
        .toArray();
  }

  private long patience(long[] ends) {
    return Math.max(evidence.tolerances().frozen(), 2 * longestWaitAfterRestart(ends));
  }

  private Optional<Result> asAWhole() {
    long stop = evidence.terminating();
    if (!evidence.workload().carrier().isBroker()
        || stop == NEVER
        || evidence.faultBetween(stop, stop)) {
      return Optional.empty();
    }
    Deliveries deliveries = evidence.deliveries();
    int[] waiting =
        evidence
            .tasks(Answer.ACCEPTED)
            .filter(task -> !deliveries.finishedInFirstLife(task))
            .filter(
                task ->
                    evidence.task(task).answered() < stop
                        && evidence.ledger().finished(task) >= stop)
            .toArray();
    if (waiting.length == 0) {
      return Optional.empty();
    }
    long[] ends = ends();
    long restarted = evidence.history().restarted();
    long lastEnd = Arrays.stream(ends).filter(at -> at < restarted).max().orElse(0);
    long calm =
        evidence.history().faults().stream()
            .mapToLong(AppliedFault::ended)
            .filter(at -> at < stop)
            .max()
            .orElse(0);
    long from = Math.max(Math.max(lastEnd, calm), evidence.task(waiting[0]).answered());

    if (evidence.pauses().between(from, stop).atLeast() <= patience(ends)) {
      return Optional.empty();
    }
    return Optional.of(
        Result.inconclusive(
                "the target finished no message from %s to its exit, while %s waited at the signal and no fault was on"
                    .formatted(evidence.when(from), waiting.length),
                "Keep the consumer alive after an error, and let it connect again. If it only takes"
                    + " that long, stop later.")
            .details(
                deliveries
                    .absenceBefore(waiting[0], stop)
                    .filter(absence -> absence.to() > stop)
                    .map(
                        absence ->
                            "it had %s %s, and did not come back"
                                .formatted(
                                    deliveries.terms(waiting[0]).left(),
                                    evidence.when(absence.from())))
                    .stream()
                    .toList())
            .stacks(new Stacks(evidence).ofRequests(waiting)));
  }

  /** The new life has a backlog and no fault, so it shows how slow a sound consumer is. */
  private long longestWaitAfterRestart(long[] ends) {
    List<Life> lives = evidence.history().lives();
    long before = lives.size() > 1 ? lives.get(1).ready() : NEVER;
    long longest = 0;
    for (long end : ends) {
      if (end > before) {
        longest = Math.max(longest, end - before);
        before = end;
      }
    }
    return longest;
  }
}
