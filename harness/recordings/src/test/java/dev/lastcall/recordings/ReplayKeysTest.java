package dev.lastcall.recordings;

import static dev.lastcall.recordings.SampleFiles.options;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lastcall.scenario.Phase;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReplayKeysTest {
  private static final String LOAD =
      "Time,rps~2026-03-01 12:00:00,10~2026-03-01 12:00:02,100~2026-03-01 12:00:04,20";
  private SampleFiles samples;

  @BeforeEach
  void folder(@TempDir Path folder) {
    samples = new SampleFiles(folder);
  }

  private static Collection<Long> perSecond(Phase.Replay replay) {
    return replay.arrivals().stream()
        .collect(Collectors.groupingBy(t -> t / 1_000_000, TreeMap::new, Collectors.counting()))
        .values();
  }

  @Test
  void aRateIsSpreadByTheSeed() {
    Path file = samples.file(LOAD);
    Phase.Replay replay = ReplayKeys.phase(file, Map.of(), 7);
    assertThat(perSecond(replay)).containsExactly(10L, 10L, 100L, 100L, 20L, 20L);
    assertThat(replay.arrivals())
        .isSorted()
        .isEqualTo(ReplayKeys.phase(file, Map.of(), 7).arrivals())
        .isNotEqualTo(ReplayKeys.phase(file, Map.of(), 8).arrivals());
  }

  @Test
  void speedRaisesTheRateAndScaleLowersIt() {
    Phase.Replay replay = ReplayKeys.phase(samples.file(LOAD), options("speed=2&scale=0.25"), 0);
    assertThat(replay.length()).hasSeconds(3);
    assertThat(replay.recorded()).containsExactly(20.0, 200.0, 40.0);
    assertThat(perSecond(replay)).containsExactly(5L, 50L, 10L);
  }

  @Test
  void exactTimesAreKeptAndCopiesStayInTheirSecond() {
    Path file = samples.file("second~0.250000~0.900000~2.000001");
    assertThat(ReplayKeys.phase(file, Map.of(), 0).arrivals())
        .containsExactly(250_000L, 900_000L, 2_000_001L);
    assertThat(perSecond(ReplayKeys.phase(file, options("scale=3"), 0))).containsExactly(6L, 3L);
  }

  @Test
  void theReportIsToldOfGaps() {
    assertThat(ReplayKeys.phase(samples.file(LOAD.replace("100", "NaN")), Map.of(), 0).source())
        .endsWith("(1 gap bridged)");
  }

  @Test
  void refusesAReplayPastTheLimit() {
    assertThatThrownBy(() -> ReplayKeys.phase(samples.file(LOAD), options("scale=100000"), 0))
        .hasMessageContaining("5,000,000");
  }
}
