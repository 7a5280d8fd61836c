package dev.lastcall.check;

import static dev.lastcall.history.Micros.NEVER;

import dev.lastcall.history.Answer;
import dev.lastcall.history.Ledger;
import dev.lastcall.scenario.Words;
import java.util.Arrays;
import java.util.Optional;

/**
 * Messages that a consumer left lying while it finished much later ones: a partition that stays
 * paused, or a delivery that is neither acknowledged nor given back. The restart does them, so no
 * other witness would object.
 */
final class PassedOver {
  private final Evidence evidence;
  private final int[] tasks;

  /**
   * Finds them.
   *
   * @param patience how long a sound consumer may take over one message
   */
  PassedOver(Evidence evidence, long patience) {
    this.evidence = evidence;
    Ledger ledger = evidence.ledger();
    long stop = evidence.terminating();
    int[] accepted = evidence.tasks(Answer.ACCEPTED).toArray();
    long newestDone =
        Arrays.stream(accepted)
            .filter(task -> ledger.finished(task) < stop)
            .mapToLong(task -> evidence.task(task).sent())
            .max()
            .orElse(Long.MIN_VALUE);
    int[] waiting =
        Arrays.stream(accepted)
            .filter(
                task ->
                    !evidence.deliveries().finishedInFirstLife(task)
                        && ledger.finished(task) >= stop)
            .filter(task -> evidence.task(task).answered() + patience < newestDone)
            .toArray();
    // A partition that is only behind still finishes what lies before its oldest message.
    long lastMoved =
        Arrays.stream(accepted)
            .filter(
                task ->
                    waiting.length > 0
                        && task < waiting[0]
                        && evidence.deliveries().finishedInFirstLife(task))
            .mapToLong(ledger::finished)
            .max()
            .orElse(0);
    tasks =
        stop != NEVER && evidence.pauses().between(lastMoved, stop).atLeast() > patience
            ? waiting
            : new int[0];
  }

  Optional<Result> doubt() {
    return tasks.length == 0 || mayAwaitRetry()
        ? Optional.empty()
        : Optional.of(
            Result.inconclusive(
                    describe() + ", and only the stop freed them",
                    "Acknowledge, give back or dead-letter each message, after an error too, and"
                        + " resume each partition that is paused. If they wait for a retry, stop"
                        + " later.")
                .detail(evidence.examples(tasks)));
  }

  Optional<String> blindSpot() {
    return tasks.length == 0 || !mayAwaitRetry()
        ? Optional.empty()
        : Optional.of(
            describe()
                + ". They may be stuck, or wait for a retry: end the fault well before the stop to"
                + " see");
  }

  private String describe() {
    return "the target left %s unfinished, the first from %s, while it finished much later ones"
        .formatted(
            Words.count(tasks.length, "message"),
            evidence.when(evidence.task(tasks[0]).answered()));
  }

  private boolean mayAwaitRetry() {
    long stop = evidence.terminating();
    return evidence.history().faults().stream()
        .filter(fault -> fault.on(stop - evidence.tolerances().frozen(), stop))
        .anyMatch(fault -> !fault.slowsAllAlike());
  }
}
