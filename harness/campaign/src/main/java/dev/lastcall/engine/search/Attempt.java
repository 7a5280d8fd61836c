package dev.lastcall.engine.search;

import dev.lastcall.scenario.Scenario;
import dev.lastcall.verdict.Finding;
import dev.lastcall.verdict.Judgement;
import dev.lastcall.verdict.Verdict;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;

/**
 * One run of a search.
 *
 * @param folder where its evidence and reports are
 */
public record Attempt(Judgement judgement, Path folder) {

  /** What a run says about the target. */
  public enum Reading {
    PASSES,
    /** No check failed, but the run was too easy to test every promise. */
    HOLDS,
    FAILS,
    /** The run says nothing about the target, as when the driver fell behind. */
    UNKNOWN
  }

  /** Runs a scenario. The label names the run among the others. */
  public interface Runs {
    Attempt run(Scenario scenario, String label);
  }

  public Reading reading() {
    if (judgement.verdict() == Verdict.FAIL) {
      return Reading.FAILS;
    }
    if (judgement.verdict() == Verdict.PASS) {
      return Reading.PASSES;
    }
    List<Finding> doubts = judgement.findings(Verdict.INCONCLUSIVE);
    return !doubts.isEmpty() && doubts.stream().allMatch(Finding::tooEasy)
        ? Reading.HOLDS
        : Reading.UNKNOWN;
  }

  /** The verdict in a line, with the checks that failed or could not tell. */
  public String describe() {
    return switch (reading()) {
      case PASSES -> "passes";
      case FAILS -> "fails " + headlines(judgement.findings(Verdict.FAIL));
      case HOLDS ->
          "breaks no promise, but is inconclusive on "
              + headlines(judgement.findings(Verdict.INCONCLUSIVE));
      case UNKNOWN -> "is inconclusive on " + headlines(judgement.findings(Verdict.INCONCLUSIVE));
    };
  }

  List<String> failedChecks() {
    return judgement.findings(Verdict.FAIL).stream().map(Finding::check).toList();
  }

  private static String headlines(List<Finding> findings) {
    return findings.stream()
        .map(f -> f.check() + ": " + f.headline())
        .collect(Collectors.joining("; "));
  }
}
