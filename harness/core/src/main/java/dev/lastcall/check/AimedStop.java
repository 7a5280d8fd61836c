package dev.lastcall.check;

import static dev.lastcall.history.Micros.NEVER;

import dev.lastcall.history.Answer;
import dev.lastcall.history.Hold;
import dev.lastcall.history.Task;
import dev.lastcall.scenario.Step;
import dev.lastcall.scenario.Words;
import dev.lastcall.verdict.Verdict;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a hold shows, and what it excuses. In a run with no hold, nothing. */
record AimedStop(Evidence evidence) {
  private @Nullable Hold hold() {
    return evidence.history().hold();
  }

  /** Whether the stop came while a task stood at the step. */
  boolean caught() {
    Hold hold = hold();
    return hold != null
        && hold.metStop()
        && (hold.task() != Task.NONE
            || hold.aim().step().kind() == Step.Kind.ACK
            || anyOpenAt(hold.began()));
  }

  boolean held(int task) {
    Hold hold = hold();
    return hold != null && hold.task() == task;
  }

  /** Traffic that names no task may be a poll or a ping, unless a task was under way. */
  private boolean anyOpenAt(long time) {
    Evidence all = evidence.whole();
    long since = time - evidence.tolerances().timer();
    return all.tasks(
            task ->
                task.sent() <= time
                    && task.answer() != Answer.REJECTED
                    && task.answer() != Answer.UNSENT)
        .anyMatch(task -> all.ledger().finished(task) >= since);
  }

  /** Why the stop was not the one that was planned. */
  Optional<Result> missed() {
    Hold hold = hold();
    if (hold == null || caught()) {
      return Optional.empty();
    }
    String step = hold.aim().step().spelled();
    if (hold.began() == NEVER) {
      String gap = evidence.probe().gap();
      return Optional.of(
          Result.inconclusive(
                  "the hold caught no task: none came to the step " + step,
                  "Name a step that tasks take, and let the load go on after when.after. `lastcall"
                      + " certify` lists the steps.")
              .detailIf(
                  gap != null && hold.aim().step().kind() == Step.Kind.SUBMIT,
                  String.valueOf(gap)));
    }
    return Optional.of(
        hold.metStop()
            ? Result.inconclusive(
                "the hold caught no task: what it held at "
                    + step
                    + " named none, and none was under way",
                "Hold a step at which the task's id is sent.")
            : Result.inconclusive(
                "the hold at " + step + " was over before the stop began",
                "Run it on a quieter machine."));
  }

  /**
   * Whether a task gave up while it was held, and not at once on the signal. Its own timeout does
   * that, unless the hold's limit was chosen to be shorter.
   */
  boolean timedOut(int task, Bounds failed) {
    Hold hold = hold();
    return hold != null
        && hold.task() == task
        && hold.aim().limit() == null
        && failed.atLeast() > evidence.delivered() + evidence.tolerances().timer()
        && failed.atMost() < hold.ended();
  }

  /** Says where the task stood in a failure. A calm run makes no promise to press the target. */
  Result explain(Result result) {
    Hold hold = hold();
    if (hold == null || !caught()) {
      return result;
    }
    if (result.verdict() == Verdict.FAIL) {
      return result
          .detail("the stop was aimed: it came " + evidence.history().whereHeld().orElseThrow())
          .detailIf(
              hold.aim().limit() == null
                  && hold.aim().step().dependency() != null
                  && hold.ended() < evidence.end(),
              "if that call times out in under "
                  + Words.time(hold.ended() - hold.began())
                  + ", shorten the hold with when.limit or --hold");
    }
    return hold.aim().calm() && result.tooEasy()
        ? Result.notChecked("at a calm load, " + result.headline())
        : result;
  }
}
