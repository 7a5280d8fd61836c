package dev.lastcall.files.keys;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lastcall.scenario.Effect;
import dev.lastcall.scenario.Effect.Curve.Step;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReplaysTest {
  private static final String LOAD =
      "Time,rps~2026-03-01 12:00:00,10~2026-03-01 12:00:02,100~2026-03-01 12:00:04,20";

  @TempDir private Path folder;

  @Test
  void aCurveTakesTheLoadsWindowAndSpeed() throws IOException {
    Path latency =
        file(
            "Time,p99~2026-03-01 11:59:57,9 ms~2026-03-01 12:00:00,20 ms~2026-03-01 12:00:03,1.50"
                + " s~2026-03-01 12:00:06,9 ms");
    Replays replays = after(LOAD, Map.of("from", "2s", "speed", "2", "scale", "9"));
    assertThat(replays.delay(latency, Map.of()).steps())
        .containsExactly(
            new Step(Duration.ZERO, new Effect.Delay(ofMillis(20), 1)),
            new Step(ofMillis(500), new Effect.Delay(ofMillis(1500), 1)));
  }

  @Test
  void aCurveThatCannotBeLinedUpIsRefused() throws IOException {
    Path utc = file("Time,p99 (ms)~1772366400000,20~1772366403000,30");
    assertThatThrownBy(() -> after(LOAD, Map.of()).latency(utc, Map.of()))
        .hasMessageContaining("only one of");
    assertThatThrownBy(() -> after(LOAD, Map.of("zone", "Asia/Tokyo")).latency(utc, Map.of()))
        .hasMessageContaining("but the load runs");
    assertThat(after(LOAD, Map.of("zone", "UTC")).latency(utc, Map.of()).steps()).hasSize(2);
  }

  @Test
  void timesOfDayAreLinedUpByTheClock() throws IOException {
    Path latency = file("Time,p99~00:10:00,9 ms~00:10:05,20 ms");
    Replays replays = after("at~00:10:06.5~00:10:08.2", Map.of());
    assertThat(replays.delay(latency, Map.of()).steps())
        .containsExactly(new Step(Duration.ZERO, new Effect.Delay(ofMillis(20), 1)));
    assertThatThrownBy(() -> replays.delay(file(LOAD.replace("rps", "ms")), Map.of()))
        .hasMessageContaining("has dates");
  }

  @Test
  void aShareNeedsItsUnit() throws IOException {
    Path errors = file("Time,errors~12:00:00,0~12:00:01,0.5");
    Replays replays = new Replays(0);
    assertThatThrownBy(() -> replays.status(500, errors, Map.of()))
        .hasMessageContaining("percent or fraction");
    assertThat(replays.status(500, errors, Map.of("values", "percent")).steps())
        .extracting(Step::effect)
        .containsExactly(new Effect.Status(500, 0), new Effect.Status(500, 0.005));
  }

  private Replays after(String load, Map<String, String> options) throws IOException {
    Replays replays = new Replays(0);
    replays.phase(file(load), options);
    return replays;
  }

  /** In the text, a tilde stands for a line end. */
  private Path file(String text) throws IOException {
    return Files.writeString(
        Files.createTempFile(folder, "recording", ""), text.replace('~', '\n'));
  }
}
