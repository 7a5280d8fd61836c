package dev.lastcall.check;

import dev.lastcall.history.Task;
import dev.lastcall.scenario.Carrier;
import dev.lastcall.scenario.Expect;
import dev.lastcall.scenario.Words;
import dev.lastcall.verdict.Verdict;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;

/** Every task that the target took is told "accepted" or "not now". */
record ExplicitAnswers(Evidence evidence) implements Check {

  @Override
  public Optional<String> off() {
    if (evidence.workload().carrier() == Carrier.KAFKA) {
      return Optional.of("the broker answers each message, and the target has no say in that");
    }
    Expect.Errors errors = evidence.expect().errors();
    return errors.max() >= 1 && errors.statuses().isEmpty() && evidence.expect().resets() == null
        ? Optional.of("expect.errors allows any answer")
        : Optional.empty();
  }

  @Override
  public Result judge() {
    long total = evidence.tasks().count();
    Flaws flaws = new Flaws(evidence);
    Expect.Errors errors = evidence.expect().errors();
    long allowed =
        Allowance.of(
            evidence,
            errors.max(),
            each -> each.tasks().count(),
            each -> new Flaws(each).tasks().length);
    int[] flawed = flaws.tasks();
    IntPredicate allowable =
        task ->
            errors.statuses().isEmpty() || errors.statuses().contains(evidence.task(task).status());
    List<Result> results = new ArrayList<>();
    int[] forbidden = Arrays.stream(flawed).filter(allowable.negate()).toArray();
    over(flaws, forbidden, total, 0).ifPresent(results::add);
    over(flaws, Arrays.stream(flawed).filter(allowable).toArray(), total, allowed)
        .ifPresent(results::add);
    if (evidence.workload().carrier().isBroker()) {
      results.add(
          Result.pass(
              flawed.length == 0
                  ? "a queue took every message that the broker confirmed"
                  : "no queue took %s of %s messages; expect.errors allows %s"
                      .formatted(flawed.length, total, allowed)));
      return Result.worst(results);
    }
    resets(total).ifPresent(results::add);
    new HollowReplies(evidence).doubt().ifPresent(results::add);
    long unread =
        evidence.tasks(Task::cut).filter(task -> Arrays.binarySearch(flawed, task) < 0).count();
    String answers =
        flawed.length == 0
            ? "every task that the target took was accepted or rejected"
            : "%s of %s tasks got no explicit answer; %s may"
                .formatted(flawed.length, total, allowed);
    String cuts =
        evidence.crashTest()
            ? "; SIGKILL may cut requests"
            : "; " + Words.were(unread, "request") + " cut that it had not taken";
    results.add(Result.pass(unread == 0 ? answers : answers + cuts));
    return Result.worst(results);
  }

  private Optional<Result> over(Flaws flaws, int[] tasks, long total, long allowed) {
    int[] sure = Arrays.stream(tasks).filter(flaws::sure).toArray();
    if (sure.length > allowed) {
      return Result.unless(
          evidence.pauses().countAtAnyLoad(evidence.answers(sure)).within(allowed),
          () -> failure(flaws, sure, total, allowed));
    }
    int[] doubtful = Arrays.stream(tasks).filter(task -> !flaws.sure(task)).toArray();
    return new Bounds(sure.length, tasks.length).within(allowed) == Verdict.PASS
        ? Optional.empty()
        : Optional.of(
            Result.inconclusive(
                    Words.count(doubtful.length, "task")
                        + " got no reply, and the run cannot tell whose doing that was",
                    "Finish open requests before exiting. To be sure, slow the requests with a"
                        + " delay fault, on a quiet machine.")
                .details(flaws.describe(doubtful))
                .detail(evidence.examples(doubtful)));
  }

  private Result failure(Flaws flaws, int[] bad, long total, long allowed) {
    return Result.fail(
            "%s of %s tasks got no explicit answer; %s may"
                .formatted(bad.length, total, allowed == 0 ? "none" : allowed),
            flaws.advice(bad))
        .details(flaws.describe(bad))
        .detail("the first " + evidence.when(evidence.task(bad[0]).due()))
        .detail(evidence.examples(bad))
        .stacks(new Stacks(evidence).ofRequests(bad));
  }

  private Optional<Result> resets(long total) {
    Double share = evidence.expect().resets();
    if (share == null) {
      return Optional.empty();
    }
    int[] cut = evidence.tasks(Task::cut).toArray();
    long allowed =
        Allowance.of(
            evidence, share, each -> each.tasks().count(), each -> each.tasks(Task::cut).count());
    return Result.unless(
        evidence.pauses().countAtAnyLoad(evidence.answers(cut)).within(allowed),
        () ->
            Result.fail(
                    "%s of %s written requests were cut; expect.resets allows %s"
                        .formatted(cut.length, total, allowed == 0 ? "none" : allowed),
                    "Keep listening until traffic has moved away, and answer with Connection: close"
                        + " meanwhile.")
                .detail("the first " + evidence.when(evidence.task(cut[0]).answered()))
                .detail(evidence.examples(cut)));
  }
}
