package dev.lastcall.engine.compare;

import dev.lastcall.report.compare.Change;
import java.util.List;
import java.util.LongSummaryStatistics;

/**
 * One figure of an old and a new run that were stopped at the same moment. More is worse.
 *
 * @param slight a difference within this is not worth a word, however often it is seen
 * @param clear one beyond this is more than two runs of one build differ by
 */
record Difference(long older, long newer, double slight, double clear) {
  /** So many pairs that agree are not put down to a hiccup. */
  private static final int ENOUGH = 3;

  long by() {
    return newer - older;
  }

  /** Whether the new runs are worse, beyond the spread that the pairs themselves show. */
  static Change judge(List<Difference> pairs) {
    // Chance has no direction, so whatever the new runs gained in one pair they may lose in
    // another.
    long spread = pairs.stream().mapToLong(pair -> -pair.by()).reduce(0, Math::max);
    long clearly = pairs.stream().filter(pair -> pair.by() > pair.clear + spread).count();
    int up = (int) pairs.stream().filter(pair -> pair.by() > pair.slight).count();
    int down = (int) pairs.stream().filter(pair -> -pair.by() > pair.slight).count();
    if (clearly >= ENOUGH
        || 2 * clearly > pairs.size()
        || steady(pairs)
        || (2 * up > pairs.size() && Chance.tooLopsided(up, down))) {
      return Change.WORSE;
    }
    return clearly > 0 || pairs.isEmpty() ? Change.NOT_COMPARED : Change.NO_WORSE;
  }

  /** Whether every pair shows a moderate difference, which is large beside their disagreement. */
  private static boolean steady(List<Difference> pairs) {
    LongSummaryStatistics all = pairs.stream().mapToLong(Difference::by).summaryStatistics();
    long range = all.getMax() - all.getMin();
    return pairs.size() >= ENOUGH
        && pairs.stream().allMatch(pair -> pair.by() > (pair.slight + pair.clear) / 2 + range);
  }
}
