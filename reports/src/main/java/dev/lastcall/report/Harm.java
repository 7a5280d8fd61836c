package dev.lastcall.report;

import java.util.Comparator;
import java.util.List;

/**
 * How much harm a run's failures did.
 *
 * @param kind the rank of its most harmful failed check
 * @param failures how many checks failed
 */
record Harm(int kind, long lost, long failures) {
  /** Work that is gone, then work that is wrong, then callers that were let down, then the exit. */
  private static final List<String> CHECKS =
      List.of(
          "no-lost-tasks",
          "no-phantom-work",
          "tasks-succeed",
          "explicit-answers",
          "serves-while-terminating",
          "rollout-completes",
          "exit-in-grace");

  static final Harm NONE = new Harm(Integer.MAX_VALUE, 0, 0);

  static final Comparator<Harm> WORST_FIRST =
      Comparator.comparingInt(Harm::kind)
          .thenComparingLong(harm -> -harm.lost)
          .thenComparingLong(harm -> -harm.failures);

  static Harm of(List<String> failedChecks, long lost) {
    int kind = failedChecks.stream().mapToInt(Harm::rank).min().orElse(NONE.kind);
    return new Harm(kind, lost, failedChecks.size());
  }

  /** Lower is worse. The other checks are of limits that the scenario sets, and rank alike. */
  static int rank(String check) {
    return CHECKS.contains(check) ? CHECKS.indexOf(check) : CHECKS.size();
  }
}
