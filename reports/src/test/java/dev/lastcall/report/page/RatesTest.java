package dev.lastcall.report.page;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RatesTest {
  /** Each is 10 ms wide. */
  private static final Bins BINS = new Bins(10_000, 1000);

  @ParameterizedTest
  @CsvSource({"1, 1", "2.5, 1", "4, 1", "4, 4", "16, 16", "48, 1", "55, 1", "200, 20", "5000, 1"})
  void aSteadyRateIsLevelEvenIfItComesInBatches(double rate, int batch) {
    double[] rates =
        rates(
            LongStream.range(0, (long) (rate * 8))
                .map(task -> Math.round((task - task % batch) * 1e6 / rate)));

    assertThat(Arrays.stream(rates, 0, 700))
        .allSatisfy(drawn -> assertThat(drawn).isCloseTo(rate, withinPercentage(12)));
    assertThat(Arrays.stream(rates).max().orElseThrow()).isLessThan(rate * 1.12);
  }

  @Test
  void aFloodKeepsItsEdgesAndTheTrickleAfterItEndsWithItsLastTask() {
    double[] rates = rates(LongStream.concat(every(5, 1000, 1500), every(250, 1500, 4260)));

    assertThat(new double[] {rates[99], rates[100], rates[149], rates[150], rates[425], rates[426]})
        .containsExactly(0, 200, 200, 4, 4, 0);
  }

  @Test
  void aLoneTaskAndABurstAreAsHighAsTheirCountsAndNotEarly() {
    LongStream burst = LongStream.generate(() -> 5_550_000).limit(300);
    double[] rates = rates(LongStream.concat(LongStream.of(1_000_000, 5_000_000), burst));

    assertThat(new double[] {rates[100], rates[101], rates[549], rates[555], rates[556]})
        .containsExactly(1, 0, 1, 300, 0);
  }

  private static LongStream every(long millis, long from, long to) {
    return LongStream.iterate(from, at -> at < to, at -> at + millis).map(at -> at * 1000);
  }

  private static double[] rates(LongStream times) {
    return Rates.of(BINS.counts(times), BINS.width());
  }
}
