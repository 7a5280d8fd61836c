package dev.lastcall.recordings;

import static dev.lastcall.recordings.SampleFiles.options;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lastcall.scenario.Effect;
import dev.lastcall.scenario.Effect.Curve.Step;
import dev.lastcall.scenario.Phase;
import java.nio.file.Path;
import java.time.Duration;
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

  @Test
  void aCurveTakesTheLoadsWindowAndSpeed() {
    Path latency =
        samples.file(
            "Time,p99~2026-03-01 11:59:57,9 ms~2026-03-01 12:00:00,20 ms~2026-03-01 12:00:03,1.50"
                + " s~2026-03-01 12:00:06,9 ms");
    ReplayKeys.Load load =
        new ReplayKeys.Load(samples.file(LOAD), options("from=2s&speed=2&scale=9"));
    assertThat(ReplayKeys.delay(latency, Map.of(), load).steps())
        .containsExactly(
            new Step(Duration.ZERO, new Effect.Delay(ofMillis(20), 1)),
            new Step(ofMillis(500), new Effect.Delay(ofMillis(1500), 1)));
  }

  @Test
  void aCurveThatCannotBeLinedUpIsRefused() {
    ReplayKeys.Load load = new ReplayKeys.Load(samples.file(LOAD), Map.of());
    Path utc = samples.file("Time,p99 (ms)~1772366400000,20~1772366403000,30");
    assertThatThrownBy(() -> ReplayKeys.latency(utc, Map.of(), load))
        .hasMessageContaining("only one of");
    assertThatThrownBy(
            () ->
                ReplayKeys.latency(
                    utc, Map.of(), new ReplayKeys.Load(load.file(), options("zone=Asia/Tokyo"))))
        .hasMessageContaining("but the load runs");
    assertThat(
            ReplayKeys.latency(utc, Map.of(), new ReplayKeys.Load(load.file(), options("zone=UTC")))
                .steps())
        .hasSize(2);
  }

  @Test
  void timesOfDayAreLinedUpByTheClock() {
    Path latency = samples.file("Time,p99~00:10:00,9 ms~00:10:05,20 ms");
    ReplayKeys.Load load = new ReplayKeys.Load(samples.file("at~00:10:06.5~00:10:08.2"), Map.of());
    assertThat(ReplayKeys.delay(latency, Map.of(), load).steps())
        .containsExactly(new Step(Duration.ZERO, new Effect.Delay(ofMillis(20), 1)));
    assertThatThrownBy(
            () -> ReplayKeys.delay(samples.file(LOAD.replace("rps", "ms")), Map.of(), load))
        .hasMessageContaining("has dates");
  }

  @Test
  void aShareNeedsItsUnit() {
    Path errors = samples.file("Time,errors~12:00:00,0~12:00:01,0.5");
    assertThatThrownBy(() -> ReplayKeys.status(500, errors, Map.of(), null))
        .hasMessageContaining("percent or fraction");
    assertThat(ReplayKeys.status(500, errors, options("values=percent"), null).steps())
        .extracting(Step::effect)
        .containsExactly(new Effect.Status(500, 0), new Effect.Status(500, 0.005));
  }
}
