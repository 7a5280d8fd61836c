package dev.lastcall.check;

import dev.lastcall.history.Life;
import dev.lastcall.history.Plan;
import dev.lastcall.scenario.Words;
import dev.lastcall.verdict.Verdict;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;

/** Makes one result of a check's results for each replica. */
record AcrossReplicas(Evidence run, Function<Evidence, Result> check) {
  private record Judged(ReplicaView view, Result result) {
    boolean is(Verdict verdict) {
      return result.verdict() == verdict;
    }

    Result named() {
      return is(Verdict.SKIPPED) ? result : result.about(view.name());
    }
  }

  /** For a promise about the tasks. Each version must earn it. */
  Result underLoad(boolean ofUnknownReplica) {
    List<Judged> all =
        run.replicas().stream()
            .filter(each -> each.tasks().findAny().isPresent())
            .filter(each -> ofUnknownReplica || each.view().life() != Life.UNKNOWN)
            .map(this::judge)
            .toList();
    Result result = combine(all.isEmpty() ? List.of(judge(run.replicas().get(0))) : all);
    Plan.Rollout rollout = run.history().plan().rollout();
    boolean untried =
        rollout != null
            && rollout.version() != null
            && all.stream()
                .noneMatch(each -> each.view.otherVersion() || each.view.life() == Life.UNKNOWN);
    return untried && result.verdict() == Verdict.PASS
        ? Result.tooEasy(
            "no replica of the new version is known to have had a task",
            "Let the load go on after the rollout. A consumer needs the probe, or a log that names"
                + " each task.")
        : result;
  }

  /** For a promise about the stop. A replica that got none under load can only break it. */
  Result atTheStop() {
    List<Evidence> known =
        run.replicas().stream().filter(each -> each.view().life() != Life.UNKNOWN).toList();
    boolean any = known.stream().anyMatch(each -> each.view().stoppedUnderLoad());
    return combine(
        known.stream()
            .map(this::judge)
            .filter(
                each ->
                    each.result.accuses()
                        || (any ? each.view.stoppedUnderLoad() : each.view.life() == 0))
            .toList());
  }

  private Judged judge(Evidence replica) {
    return new Judged(replica.view(), check.apply(replica));
  }

  /** A replica that was not pressed hard enough is made up for by one of its version that was. */
  private static Result combine(List<Judged> all) {
    List<Judged> passed = all.stream().filter(each -> each.is(Verdict.PASS)).toList();
    List<Result> problems =
        all.stream()
            .filter(each -> each.is(Verdict.FAIL) || each.is(Verdict.INCONCLUSIVE))
            .filter(
                each ->
                    !each.result.tooEasy()
                        || passed.stream()
                            .noneMatch(
                                other -> other.view.otherVersion() == each.view.otherVersion()))
            .map(Judged::named)
            .toList();
    if (!problems.isEmpty()) {
      return Result.worst(problems).brief();
    }
    if (passed.size() < 2) {
      return (passed.isEmpty() ? all : passed).get(0).named();
    }
    // A pass with a reservation is the longer, and must not be hidden.
    Judged shown =
        Collections.max(
            passed,
            Comparator.comparingInt(
                each -> each.result.headline().replaceAll("[\\d.]", "").length()));
    return Result.pass(
        shown.named().headline()
            + "; "
            + Words.count(passed.size() - 1, "other replica")
            + " passed too");
  }
}
