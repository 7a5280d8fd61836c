package dev.lastcall.engine.hold;

import dev.lastcall.scenario.Step;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/**
 * Measures how long a task waits for a dependency's reply, with no stop. A hold that is shorter
 * sets off no timeout, so what follows it is the doing of the stop.
 */
public record Patience(Gate gate, String dependency) {
  /** More than the longest usual hold, with the time that a signal takes. */
  private static final Duration LONG_ENOUGH = Duration.ofMillis(600);

  /** Has the gate hold the first reply to the next of these tasks. */
  public void aim(int fromTask, int untilTask) {
    gate.aim(Step.reply(dependency), fromTask, untilTask);
  }

  /**
   * Returns how soon the task gave up, if it did, and lets go.
   *
   * @param over whether no reply can come any more
   * @param gaveUp whether the task has failed, which it may without hanging up
   */
  public Optional<Duration> measure(BooleanSupplier over, BooleanSupplier gaveUp)
      throws InterruptedException {
    try {
      while (gate.held().isEmpty()) {
        if (over.getAsBoolean()) {
          return Optional.empty();
        }
      }
      long began = System.nanoTime();
      for (long waited = 0; waited < LONG_ENOUGH.toNanos(); waited = System.nanoTime() - began) {
        if (gate.hungUp() || gaveUp.getAsBoolean()) {
          return Optional.of(Duration.ofNanos(waited));
        }
        TimeUnit.MILLISECONDS.sleep(3);
      }
      return Optional.empty();
    } finally {
      gate.release();
    }
  }
}
