package dev.lastcall.runtime.container;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EngineClockTest {
  @ParameterizedTest
  @ValueSource(ints = {-7200, 0, 90})
  void anExitIsPlacedOnTheHarnesssClockWhateverTheEnginesSays(int secondsAhead) {
    Supplier<Instant> engineTime = () -> Instant.now().plusSeconds(secondsAhead);
    long began = System.nanoTime();
    EngineClock clock = EngineClock.measure(engineTime);

    long exit = clock.nanoTime(engineTime.get().minusSeconds(5).toString());
    // No reading can be off by more than the time that all of them took.
    long took = System.nanoTime() - began;
    assertThat(exit + TimeUnit.SECONDS.toNanos(5)).isBetween(began - took, began + 2 * took);
  }

  @Test
  void aSharedClockGetsNoCorrection() {
    assertThat(EngineClock.measure(Instant::now).ahead()).isZero();
  }
}
