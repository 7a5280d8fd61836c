package dev.lastcall.engine.load;

import static dev.lastcall.engine.load.Loads.rate;
import static dev.lastcall.history.Micros.NEVER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lastcall.scenario.Phase;
import dev.lastcall.scenario.Workload;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ArrivalsTest {
  private static long[] due(Workload... workloads) {
    Arrivals arrivals = new Arrivals(List.of(workloads));
    return IntStream.range(0, arrivals.size()).mapToLong(arrivals::due).toArray();
  }

  @Test
  void phasesFollowEachOther() {
    assertThat(due(Loads.of(rate(2, 2, 1), new Phase.Burst(2), rate(0, 0, 1), rate(1, 1, 2))))
        .containsExactly(0, 500_000, 1_000_000, 1_000_000, 2_000_000, 3_000_000);
  }

  @Test
  void aRampSendsTheAreaUnderItsRate() {
    long[] up = due(Loads.of(rate(0, 100, 2)));
    assertThat(up).hasSize(100).isSorted();
    assertThat(Arrays.stream(up).filter(at -> at < 1_000_000)).hasSize(25);
    long[] down = due(Loads.of(rate(100, 0, 2)));
    assertThat(Arrays.stream(down).filter(at -> at < 1_000_000)).hasSize(75);
    assertThat(down[99]).isLessThan(2_000_000);
  }

  @Test
  void workloadsAreMergedInTime() {
    Arrivals arrivals = new Arrivals(List.of(Loads.of(rate(2, 2, 1)), Loads.of(rate(3, 3, 1))));
    assertThat(IntStream.range(0, 5).map(arrivals::workload)).containsExactly(0, 1, 1, 0, 1);
    assertThat(arrivals.busiestSecond()).isEqualTo(5);
  }

  @Test
  void theFloodEndsWithTheLastPhaseHeavierThanTheFinalOne() {
    assertThat(
            Arrivals.floodEnd(
                List.of(rate(5, 5, 1), rate(90, 90, 2), rate(5, 5, 1), rate(5, 5, 1))))
        .isEqualTo(3_000_000);
    assertThat(Arrivals.floodEnd(List.of(new Phase.Burst(9), rate(5, 5, 1)))).isZero();
    assertThat(Arrivals.floodEnd(List.of(rate(5, 5, 1), rate(90, 90, 2)))).isEqualTo(NEVER);
  }
}
