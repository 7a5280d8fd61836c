package dev.lastcall.report.certificate;

import dev.lastcall.report.figures.GraceBudget;
import dev.lastcall.scenario.Words;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Times from the start of the grace to the exit, and the least grace left, in microseconds. */
public record Exits(long median, long worst, long smallestMargin) {

  static Optional<Exits> of(List<CertifiedRun> runs) {
    List<GraceBudget> budgets =
        runs.stream().map(CertifiedRun::budget).filter(Objects::nonNull).toList();
    long[] times = budgets.stream().mapToLong(GraceBudget::used).sorted().toArray();
    int n = times.length;
    return budgets.stream()
        .map(GraceBudget::margin)
        .min(Long::compare)
        .map(margin -> new Exits((times[(n - 1) / 2] + times[n / 2]) / 2, times[n - 1], margin));
  }

  public String describe() {
    return "time to exit %s at the median and %s at worst; smallest margin %s"
        .formatted(Words.time(median), Words.time(worst), Words.time(smallestMargin));
  }
}
