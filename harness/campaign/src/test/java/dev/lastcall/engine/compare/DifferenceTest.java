package dev.lastcall.engine.compare;

import static dev.lastcall.report.compare.Change.NOT_COMPARED;
import static dev.lastcall.report.compare.Change.NO_WORSE;
import static dev.lastcall.report.compare.Change.WORSE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lastcall.report.compare.Change;
import dev.lastcall.report.figures.GraceBudget;
import dev.lastcall.verdict.Verdict;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DifferenceTest {
  private final Random random = new Random(1);

  @Test
  void aSmallChangeCountsOnceEnoughPairsAgree() {
    assertThat(slowerBy(300, 300, 300, 300, 300, 300, 300, 300, 300)).isEqualTo(NO_WORSE);
    assertThat(slowerBy(300, 300, 300, 300, 300, 300, 300, 300, 300, 300)).isEqualTo(WORSE);
    assertThat(slowerBy(550, 560)).isEqualTo(NO_WORSE);
    assertThat(slowerBy(550, 560, 570)).isEqualTo(WORSE);
    assertThat(slowerBy(550, 560, 700)).isEqualTo(NO_WORSE);
  }

  @Test
  void aClearChangeCountsInMostPairsOrInThreeAndIsNeverPassedOver() {
    assertThat(slowerBy(2000, 2000, 0)).isEqualTo(WORSE);
    assertThat(slowerBy(2000, 2000, 2000, 0, 0, 0, 0, 0, 0, 0)).isEqualTo(WORSE);
    assertThat(slowerBy(2000, 0, 0)).isEqualTo(NOT_COMPARED);
  }

  @Test
  void whatTheNewRunsGainElsewhereIsTheSpread() {
    assertThat(slowerBy(1000, 1000, -900)).isEqualTo(NO_WORSE);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 10, 30})
  void aNoisyBuildIsHardlyEverWorseThanItselfAndAlwaysWhenItIsSlower(int runs) {
    assertThat(timesWorse(runs, 0)).isLessThanOrEqualTo(1);
    assertThat(timesWorse(runs, 2000)).isEqualTo(1000);
  }

  @Test
  void aFailureThatBothHaveCountsOnlyIfItIsFarMoreCommon() {
    assertThat(Chance.tooManyMore(1, 10, 10, 10)).isTrue();
    assertThat(Chance.tooManyMore(1, 10, 9, 10)).as("p = 0.00055").isTrue();
    assertThat(Chance.tooManyMore(1, 10, 8, 10)).as("p = 0.0027").isFalse();
    assertThat(Chance.tooManyMore(1, 3, 3, 3)).isFalse();
    assertThat(Chance.tooManyMore(5000, 10_000, 5050, 10_000)).isFalse();
  }

  /** Of 1,000 comparisons. The signal's moment adds up to 2 s to an exit, on both sides alike. */
  private long timesWorse(int runs, long slower) {
    return IntStream.range(0, 1000)
        .mapToObj(
            round ->
                random
                    .longs(runs, 0, 2000)
                    .mapToObj(exit -> pair(exit + noise(), exit + slower + noise()))
                    .toList())
        .filter(pairs -> Difference.judge(pairs) == WORSE)
        .count();
  }

  /** Up to 200 ms, and half of the time the JVM's own 300 ms. */
  private long noise() {
    return random.nextInt(200) + (random.nextBoolean() ? 300L : 0);
  }

  private static Change slowerBy(long... millis) {
    return Difference.judge(LongStream.of(millis).mapToObj(by -> pair(1000, 1000 + by)).toList());
  }

  private static Difference pair(long older, long newer) {
    return Measure.TIME_TO_EXIT.between(exitsIn(older), exitsIn(newer));
  }

  private static MeasuredRun exitsIn(long millis) {
    var budget = new GraceBudget(0, 0, 30_000_000, millis * 1000, true, List.of());
    return new MeasuredRun("", false, null, Verdict.PASS, List.of(), 0, 0, new BitSet(), budget, 0);
  }
}
