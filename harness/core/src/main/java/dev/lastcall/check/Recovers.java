package dev.lastcall.check;

import static dev.lastcall.history.Micros.NEVER;
import static dev.lastcall.history.Micros.micros;
import static java.util.Objects.requireNonNull;

import dev.lastcall.history.Answer;
import dev.lastcall.history.AppliedFault;
import dev.lastcall.history.Ledger;
import dev.lastcall.scenario.State;
import dev.lastcall.scenario.Words;
import dev.lastcall.verdict.Verdict;
import java.util.Arrays;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.stream.LongStream;

/** Soon after the flood or the last fault, tasks are accepted and completed again. */
record Recovers(Evidence evidence) implements Check {
  private static final String FIX =
      "Give back every permit, connection and worker that the overload took, on failure too.";

  @Override
  public Optional<String> off() {
    return Check.unless(evidence.expect().recovery(), "expect.recovery");
  }

  @Override
  public Result judge() {
    long limit = micros(requireNonNull(evidence.expect().recovery()));
    long calm = calm();
    int[] after =
        evidence
            .tasks(t -> t.due() - limit >= calm && t.answered() < evidence.terminating())
            .toArray();
    if (after.length == 0) {
      return Result.inconclusive(
          "no task was offered " + Words.time(limit) + " or more after a flood or fault had ended",
          "End each fault with `for`, and follow the flood with a lighter phase that lasts longer"
              + " than expect.recovery.");
    }
    String offered =
        "%s tasks offered %s or more after the flood or fault"
            .formatted(after.length, Words.time(limit));
    Result result = judge(after, offered, limit);
    long lastDue = evidence.task(after[after.length - 1]).due();
    return result.verdict() == Verdict.FAIL
        ? result.judged(evidence.pauses().countUnderLoad(LongStream.of(lastDue)).within(0))
        : result;
  }

  private Result judge(int[] after, String offered, long limit) {
    Ledger ledger = evidence.ledger();
    int[] refused =
        Arrays.stream(after).filter(t -> evidence.task(t).answer() != Answer.ACCEPTED).toArray();
    if (refused.length > 0) {
      return Result.fail(refused.length + " of the " + offered + " were still not accepted", FIX)
          .detail("the last " + evidence.when(evidence.task(refused[refused.length - 1]).due()))
          .detail(evidence.examples(refused));
    }
    int[] failed = Arrays.stream(after).filter(t -> ledger.state(t) == State.FAILED).toArray();
    double mayFail = evidence.expect().failed();
    String stillFailed = failed.length + " of the " + offered + " still failed";
    if (failed.length > Check.shareOf(mayFail, evidence.tasks(Answer.ACCEPTED).count())) {
      return Result.fail(stillFailed, FIX).detail(evidence.examples(failed));
    }
    long due = evidence.task(after[0]).due() + limit;
    int[] completed =
        Arrays.stream(after).filter(t -> ledger.state(t) == State.COMPLETED).toArray();
    if (Arrays.stream(completed)
        .filter(evidence::completedInFirstLife)
        .noneMatch(task -> evidence.times().written(task).atLeast() <= due)) {
      return due < Math.min(evidence.terminating(), evidence.end())
          ? Result.fail(
              "none of the " + offered + " was completed within another " + Words.time(limit), FIX)
          : Result.inconclusive(
              "the run ended before a task was due to be completed again", "Move stop.at later.");
    }
    long first =
        evidence.times().written(completed[0]).atMost() - evidence.task(completed[0]).due();
    long later =
        leastWait(Arrays.copyOfRange(completed, completed.length * 3 / 4, completed.length));
    if (later > first + limit) {
      return Result.inconclusive(
          "the %s fell further and further behind: the first took %s, and the last ones over %s"
              .formatted(offered, Words.time(first), Words.time(later)),
          FIX + " If it could never keep up with that load, lower it.");
    }
    long left = Check.shareOf(mayFail, after.length) - failed.length;
    if (left < 0) {
      return Result.inconclusive(
              stillFailed + ", which is over expect.failed for them but not for the whole run",
              "Make the load after the flood or fault longer.")
          .detail(evidence.examples(failed));
    }
    SkippedCalls calls = new SkippedCalls(evidence);
    boolean neverCalled = Arrays.stream(completed).allMatch(calls::leftOutAny);
    int[] undone =
        Arrays.stream(completed).filter(task -> neverCalled || ledger.missedByOnce(task)).toArray();
    return undone.length > left
        ? Result.inconclusive(
                "%s of the %s were completed, yet %s"
                    .formatted(
                        undone.length,
                        offered,
                        neverCalled
                            ? "without a call that earlier tasks made"
                            : "outcomes.once never showed them"),
                "If a fallback completed them, it outlasted the fault: let the circuit breaker"
                    + " close again.")
            .detail(evidence.examples(undone))
        : Result.pass("all " + offered + " were accepted, and completions had resumed");
  }

  private long leastWait(int[] tasks) {
    return Arrays.stream(tasks)
        .filter(evidence::completedInFirstLife)
        .mapToLong(task -> evidence.times().written(task).atLeast() - evidence.task(task).due())
        .min()
        .orElse(0);
  }

  /** When the last flood or fault ended, or NEVER. */
  private long calm() {
    LongStream floods =
        evidence.whole().byWorkload().stream()
            .mapToLong(this::floodEnd)
            .filter(end -> end != NEVER);
    LongStream faults =
        evidence.history().faults().stream()
            .filter(f -> f.began() != NEVER)
            .mapToLong(AppliedFault::ended);
    return LongStream.concat(floods, faults).max().orElse(NEVER);
  }

  /** A workload that is heavier than the judged one, and ends sooner, is a flood as a whole. */
  private long floodEnd(Evidence other) {
    LongSummaryStatistics theirs = dueTimes(other);
    LongSummaryStatistics ours = dueTimes(evidence);
    if (other.workload().floodEnd() != NEVER || theirs.getCount() == 0) {
      return other.workload().floodEnd();
    }
    return theirs.getMax() < ours.getMax() && rate(theirs) > rate(ours) ? theirs.getMax() : NEVER;
  }

  private static LongSummaryStatistics dueTimes(Evidence evidence) {
    return evidence.tasks().mapToLong(task -> evidence.task(task).due()).summaryStatistics();
  }

  private static double rate(LongSummaryStatistics due) {
    return (due.getCount() - 1.0) / Math.max(1, due.getMax() - due.getMin());
  }
}
