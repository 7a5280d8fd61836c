package dev.lastcall.engine.compare;

import static java.util.stream.Collectors.joining;

import dev.lastcall.report.figures.GraceBudget;
import dev.lastcall.scenario.Words;
import dev.lastcall.verdict.Verdict;
import java.util.Objects;
import java.util.function.LongFunction;
import java.util.function.ToLongFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** One side's figures, as the table shows them. */
final class Cells {
  private Cells() {}

  static String verdicts(Series side) {
    String counts =
        Stream.of(Verdict.FAIL, Verdict.INCONCLUSIVE, Verdict.PASS)
            .filter(verdict -> count(side, verdict) > 0)
            .map(verdict -> count(side, verdict) + " " + Words.of(verdict))
            .collect(joining(", "));
    long aimed = side.runs.stream().filter(MeasuredRun::aimed).count();
    return aimed == 0 ? counts : counts + " (" + aimed + " aimed)";
  }

  static String losses(Series side) {
    long runs = side.runs.stream().filter(run -> run.lost() > 0).count();
    long lost = side.runs.stream().mapToLong(MeasuredRun::lost).sum();
    return lost == 0 ? "0" : lost + " in " + Words.count(runs, "run");
  }

  static String rejections(Series side) {
    LongStream permille =
        side.sample()
            .filter(run -> run.offered() > 0)
            .mapToLong(run -> Math.round(1000.0 * run.rejected().cardinality() / run.offered()));
    return range(permille, value -> Words.percent(value / 1000.0));
  }

  static String times(Series side, ToLongFunction<GraceBudget> time) {
    return range(
        side.sample().map(MeasuredRun::budget).filter(Objects::nonNull).mapToLong(time),
        Words::time);
  }

  /** The median, and then the least and the most if they differ. */
  private static String range(LongStream values, LongFunction<String> words) {
    long[] all = values.sorted().toArray();
    int n = all.length;
    if (n == 0) {
      return "not measured";
    }
    String median = words.apply((all[(n - 1) / 2] + all[n / 2]) / 2);
    String least = words.apply(all[0]);
    String most = words.apply(all[n - 1]);
    return least.equals(most) ? median : "%s (%s to %s)".formatted(median, least, most);
  }

  private static long count(Series side, Verdict verdict) {
    return side.runs.stream().filter(run -> run.verdict() == verdict).count();
  }
}
