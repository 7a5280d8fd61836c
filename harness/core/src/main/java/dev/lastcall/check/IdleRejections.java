package dev.lastcall.check;

import static dev.lastcall.history.Micros.micros;

import dev.lastcall.history.Answer;
import dev.lastcall.history.Task;
import dev.lastcall.scenario.Words;
import java.time.Duration;
import java.util.Optional;

/** The tasks that a target rejected while it held none. */
record IdleRejections(Evidence evidence) {
  Optional<Result> failure() {
    int[] rejected =
        evidence
            .tasks(Answer.REJECTED)
            .filter(task -> evidence.task(task).answered() < evidence.terminating())
            .filter(task -> !underFaultAsItCame(evidence.task(task)))
            .filter(task -> !evidence.deliveries().isMessage(task))
            .toArray();
    if (evidence.expect().rejections() != null || rejected.length == 0) {
      return Optional.empty();
    }
    int[] idle =
        BoundedRejections.withFewerThan(
            1, evidence, Backlog.perhapsBusy(evidence.whole()), rejected);
    return Result.unless(
        evidence.pauses().countAtAnyLoad(evidence.answers(idle)).within(0),
        () ->
            Result.fail(
                    Words.were(idle.length, "task")
                        + " rejected while the target held no task at all",
                    "Give back each place when its task ends. If it limits the rate on purpose,"
                        + " allow that with expect.rejections.")
                .detail("the first " + evidence.when(evidence.task(idle[0]).due()))
                .detail(evidence.examples(idle)));
  }

  /** A target may take a moment to notice that a dependency is back. */
  private boolean underFaultAsItCame(Task task) {
    Duration recovery = evidence.expect().recovery();
    long grace = recovery == null ? evidence.tolerances().frozen() : micros(recovery);
    return evidence.faultBetween(task.sent() - grace, task.answered());
  }
}
