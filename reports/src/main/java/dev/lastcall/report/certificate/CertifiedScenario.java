package dev.lastcall.report.certificate;

import dev.lastcall.history.Build;
import dev.lastcall.history.Commit;
import dev.lastcall.history.Plan;
import dev.lastcall.history.Span;
import dev.lastcall.scenario.Words;
import dev.lastcall.verdict.NotChecked;
import dev.lastcall.verdict.Verdict;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One scenario's passing runs. The first has the scenario's own stop, and the rest a moved one.
 *
 * @param replicas null if the target had one life at a time
 * @param window where the signal was moved, or null if it was not
 * @param bounds why the window begins and ends where it does
 */
public record CertifiedScenario(
    String name,
    String hash,
    String artifact,
    String digest,
    @Nullable CertifiedReplicas replicas,
    @Nullable Span window,
    List<String> bounds,
    List<CertifiedRun> runs,
    CertifiedSteps steps) {

  CertifiedReplicas.@Nullable Rollout rollout() {
    return replicas == null ? null : replicas.rollout();
  }

  Optional<Exits> exits() {
    return Exits.of(runs);
  }

  /** The scenario as it is written, which is how its first run has it. */
  Plan.Description words() {
    return runs.get(0).words();
  }

  Build build() {
    return runs.get(0).build();
  }

  Terms terms() {
    return runs.get(0).terms();
  }

  TaskCounts tasks() {
    return TaskCounts.of(runs);
  }

  /** Each that some run had, and null for runs that had none. Shards may differ. */
  List<@Nullable Commit> checkouts() {
    return runs.stream().<@Nullable Commit>map(run -> run.build().checkout()).distinct().toList();
  }

  /**
   * A check that passed in so many runs, and could not have failed in the others.
   *
   * @param limit what the scenario held it to, or empty
   */
  record Passed(String id, String meaning, String limit, int runs) {}

  List<Passed> checks() {
    return passes().entrySet().stream()
        .filter(check -> check.getValue() > 0)
        .map(
            check -> {
              String id = check.getKey();
              return new Passed(id, CheckMeanings.of(id), terms().limitOf(id), check.getValue());
            })
        .toList();
  }

  boolean alwaysPassed(String check) {
    return runs.stream().allMatch(run -> run.checks().get(check) == Verdict.PASS);
  }

  /** How many runs each check passed in; none if it was never on. */
  Map<String, Integer> passes() {
    Map<String, Integer> passes = new LinkedHashMap<>();
    for (CertifiedRun run : runs) {
      run.checks()
          .forEach(
              (check, verdict) ->
                  passes.merge(check, verdict == Verdict.PASS ? 1 : 0, Integer::sum));
    }
    return passes;
  }

  List<String> checksNotRun() {
    return passes().entrySet().stream()
        .filter(check -> check.getValue() == 0)
        .map(Map.Entry::getKey)
        .toList();
  }

  /** What some run did not check, with the first such run's reasons. */
  List<NotChecked> notChecked() {
    Map<String, List<NotChecked>> byId = new LinkedHashMap<>();
    for (CertifiedRun run : runs) {
      run.notChecked().stream()
          .collect(Collectors.groupingBy(NotChecked::id, LinkedHashMap::new, Collectors.toList()))
          .forEach(byId::putIfAbsent);
    }
    return byId.values().stream().flatMap(List::stream).toList();
  }

  /** What these runs do and do not show. */
  List<String> claims() {
    return Stream.of(
            claimsOfRuns().stream(),
            steps.claims().stream(),
            Stream.ofNullable(replicas).map(CertifiedReplicas::claim))
        .flatMap(each -> each)
        .toList();
  }

  private List<String> claimsOfRuns() {
    String passed =
        Words.count(runs.size(), "run") + " of this artifact passed every check that was on.";
    if (window == null) {
      String unmoved =
          exits().isEmpty()
              ? "The scenario has no stop, so they say nothing of shutdown."
              : "The signal was not moved, so other timings are untested.";
      return List.of(passed, caught(runs.size(), "runs"), unmoved);
    }
    return List.of(
        passed,
        "After the first run, the signal was moved within a window of the load. "
            + String.join(" ", bounds),
        caught(runs.size() - 1, "such signals"),
        "A race that is open for less than "
            + Words.time(widestGap(window))
            + " could lie between two signals, and any race could lie outside the window.");
  }

  private static String caught(int tries, String what) {
    return "With 95% confidence, no defect is left that shows in "
        + odds(tries)
        + " or more of "
        + what
        + ". A rarer one may be.";
  }

  /** The failure rate at which n independent runs all pass one time in twenty, rounded up. */
  private static String odds(int n) {
    return Words.percent(Math.ceil(1000 * (1 - Math.pow(0.05, 1.0 / n)) - 1e-9) / 1000);
  }

  private long widestGap(Span window) {
    LongStream inside =
        runs.stream()
            .mapToLong(CertifiedRun::signal)
            .filter(at -> at > window.from() && at < window.to());
    long[] times =
        LongStream.concat(LongStream.of(window.from(), window.to()), inside).sorted().toArray();
    return IntStream.range(1, times.length)
        .mapToLong(i -> times[i] - times[i - 1])
        .max()
        .orElseThrow();
  }
}
