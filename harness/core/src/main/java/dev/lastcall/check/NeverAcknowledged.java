package dev.lastcall.check;

import static dev.lastcall.history.Micros.NEVER;

import dev.lastcall.history.Answer;
import dev.lastcall.history.History;
import dev.lastcall.history.Mark;
import dev.lastcall.scenario.Carrier;
import dev.lastcall.scenario.State;
import dev.lastcall.scenario.Words;
import java.util.Optional;

/**
 * Messages that were completed, and stayed in their queue although the target had time to
 * acknowledge them. Each start does them again, which is more than {@code duplicates} allows. A
 * consumer of Kafka may keep its offsets elsewhere, so there it shows nothing.
 */
record NeverAcknowledged(Evidence evidence) {
  private static final String FIX =
      "Acknowledge each message once its work is done, on every path, or the queue never empties.";

  private static final String IN_BATCHES =
      " If it acknowledges in batches, do so after a while too.";

  Optional<Result> problem() {
    History history = evidence.history();
    boolean restarted = history.restarted() != NEVER;
    boolean hadTime = restarted || history.plan().stop() == null || history.replicated();
    if (evidence.workload().carrier() != Carrier.RABBITMQ
        || !hadTime
        || history.timeOf(Mark.Kind.SETTLE_RAN_OUT) != NEVER) {
      return Optional.empty();
    }
    int[] kept = evidence.tasks(State.COMPLETED).filter(evidence.deliveries()::left).toArray();
    if (kept.length > 0 && kept.length == evidence.tasks(Answer.ACCEPTED).count()) {
      String none =
          "the target completed all %s messages, and acknowledged none".formatted(kept.length);
      // A target that was never stopped may only be waiting to fill a batch.
      Result found =
          history.plan().stop() == null
              ? Result.inconclusive(none, FIX + IN_BATCHES)
              : Result.fail(none, FIX);
      return Optional.of(found.detail(evidence.examples(kept)));
    }
    int[] twice =
        evidence
            .tasks()
            .filter(evidence::completedInFirstLife)
            .filter(evidence.deliveries()::left)
            .toArray();
    return !restarted || twice.length == 0
        ? Optional.empty()
        : Optional.of(
            Result.inconclusive(
                    Words.were(twice.length, "message")
                        + " completed before the exit, and still not acknowledged after the"
                        + " restart",
                    FIX + IN_BATCHES)
                .detail(evidence.examples(twice)));
  }
}
