package dev.lastcall.report.saved;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lastcall.scenario.Effect;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** No effect is saved as another. */
class EveryEffectTest {
  private static final Duration SECOND = Duration.ofSeconds(1);

  /** A fault is saved as these words, by which checks know it. */
  private static final Map<Effect, String> EFFECTS =
      Map.of(
          new Effect.Delay(SECOND, 1), "delay 1 s",
          new Effect.Status(503, 0.5), "status 503 on 50% of calls",
          new Effect.Broken(Effect.Broken.Reply.RESET, 1), "reset replies",
          new Effect.Latency(SECOND, Duration.ZERO), "latency 1 s",
          new Effect.Bandwidth(8000), "bandwidth 8 KB/s",
          new Effect.Blackhole(), "blackhole",
          new Effect.Reset(), "reset",
          new Effect.Down(), "down",
          new Effect.Curve("p99.csv", List.of()), "curve from p99.csv");

  @Test
  void everyEffectHasWordsOfItsOwn() {
    assertThat(EFFECTS.keySet().stream().<Class<?>>map(Effect::getClass))
        .containsExactlyInAnyOrder(Effect.class.getPermittedSubclasses());
    EFFECTS.forEach((effect, words) -> assertThat(effect.describe()).isEqualTo(words));
    assertThat(EFFECTS.values()).doesNotHaveDuplicates();
  }
}
