package dev.lastcall.engine.compare;

import dev.lastcall.scenario.Words;
import dev.lastcall.verdict.Finding;
import dev.lastcall.verdict.Verdict;
import java.util.List;

/**
 * Compares what the checks found. A failure is seen and not estimated, so one new one is enough.
 */
record Verdicts(Series older, Series newer) {
  static final String LOSS = "no-lost-tasks";

  /** Of every check, and of whether the new runs would have shown what the old ones could. */
  Ruling ofAll() {
    return checks().stream().map(this::of).reduce(Ruling.NO_WORSE, Ruling::and).and(reach());
  }

  Ruling of(String check) {
    List<MeasuredRun> failed = with(newer, check, Verdict.FAIL);
    int failedBefore = with(older, check, Verdict.FAIL).size();
    if (failed.isEmpty()) {
      List<MeasuredRun> unsure = with(newer, check, Verdict.INCONCLUSIVE);
      // A failure often leaves other checks with nothing to judge, and did so before.
      boolean asBefore =
          unsure.stream().allMatch(run -> run.verdict() == Verdict.FAIL)
              && !with(older, check, Verdict.INCONCLUSIVE).isEmpty();
      return unsure.isEmpty() || asBefore
          ? Ruling.NO_WORSE
          : Ruling.notCompared(quote(check, "is inconclusive", unsure, ""));
    }
    if (failedBefore > 0) {
      return Chance.tooManyMore(failedBefore, told(older, check), failed.size(), told(newer, check))
          ? Ruling.worse(quote(check, "fails", failed, ", against " + failedBefore + " old"))
          : Ruling.NO_WORSE;
    }
    if (told(older, check) == 0) {
      return Ruling.notCompared(quote(check, "fails", failed, ", and no old run could tell"));
    }
    if (failed.stream().allMatch(MeasuredRun::aimed) && !older.hasAimedRuns()) {
      return Ruling.notCompared(
          quote(check, "fails", failed, ", all of them aimed, and no old run was aimed"));
    }
    return Ruling.worse(quote(check, "fails", failed, ", and in no old one"));
  }

  /** Whether the new runs looked for all that the old ones did. */
  Ruling reach() {
    Ruling ruling =
        older.hasAimedRuns() && !newer.hasAimedRuns()
            ? Ruling.notCompared("Only the old runs include aimed ones.")
            : Ruling.NO_WORSE;
    return older.sights.stream()
        .filter(sight -> !newer.sights.contains(sight))
        .map(sight -> Ruling.notCompared("Only the old runs could see " + sight + "."))
        .reduce(ruling, Ruling::and);
  }

  /** The checks that passed in an old run, and had nothing to judge in any new one. */
  List<String> nowSkipped() {
    return checks().stream()
        .filter(check -> with(newer, check, Verdict.SKIPPED).size() == newer.runs.size())
        .filter(check -> !with(older, check, Verdict.PASS).isEmpty())
        .toList();
  }

  /** The checks that fail in a new run. */
  List<String> failing() {
    return checks().stream().filter(check -> !with(newer, check, Verdict.FAIL).isEmpty()).toList();
  }

  private List<String> checks() {
    return newer.runs.get(0).findings().stream().map(Finding::check).toList();
  }

  private String quote(String check, String what, List<MeasuredRun> runs, String against) {
    MeasuredRun first = runs.get(0);
    return "%s %s in %s of %s%s. %s: %s"
        .formatted(
            check,
            what,
            runs.size(),
            Words.count(newer.runs.size(), "new run"),
            against,
            first.label(),
            first.finding(check).headline());
  }

  private static int told(Series side, String check) {
    return side.runs.size() - with(side, check, Verdict.INCONCLUSIVE).size();
  }

  private static List<MeasuredRun> with(Series side, String check, Verdict verdict) {
    return side.runs.stream().filter(run -> run.finding(check).verdict() == verdict).toList();
  }
}
