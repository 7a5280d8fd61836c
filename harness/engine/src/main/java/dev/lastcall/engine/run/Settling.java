package dev.lastcall.engine.run;

import static dev.lastcall.history.Micros.micros;

import dev.lastcall.engine.clock.RunClock;
import dev.lastcall.engine.outcome.Reading;
import dev.lastcall.history.Mark;
import dev.lastcall.scenario.Effect;
import dev.lastcall.scenario.Scenario;
import java.time.Duration;

/** Waits a bounded time for a living target to finish the work that it accepted. */
final class Settling {
  private static final Duration BETWEEN_READINGS = Duration.ofMillis(25);
  private static final long LEAST_QUIET = 250_000;

  private Settling() {}

  /**
   * Returns after the last reading.
   *
   * @param taskTime how long one task takes, at a guess
   */
  static void await(Rig rig, Crew crew, Timeline timeline, Duration limit, Duration taskTime)
      throws InterruptedException {
    RunClock clock = timeline.clock();
    long lastNews = timeline.mark(Mark.Kind.SETTLING);
    long deadline = lastNews + micros(limit);
    // Work that nobody is owed, such as a repeat or a rejected task, shows only by waiting for it.
    long quiet = Math.max(LEAST_QUIET, 2 * micros(taskTime));
    int known = rig.collector.counts().outcomes();
    while (clock.now() < deadline && !rig.exited()) {
      long began = clock.now();
      rig.collector.poll(Reading.SETTLING, clock);
      if (rig.collector.counts().outcomes() != known) {
        known = rig.collector.counts().outcomes();
        lastNews = began;
      }
      if (began - lastNews >= quiet && rig.collector.allFinished()) {
        break;
      }
      crew.pause(BETWEEN_READINGS.plusNanos((clock.now() - began) * 1000));
    }
    rig.collector.poll(rig.exited() ? Reading.EXITED : Reading.LAST, clock);
  }

  /** The scenario's settle, plus the time for which calls that a fault delayed may still hang. */
  static Duration limit(Scenario scenario) {
    return scenario
        .settle()
        .plus(
            scenario.faults().stream()
                .map(fault -> delay(fault.effect()))
                .max(Duration::compareTo)
                .orElse(Duration.ZERO));
  }

  private static Duration delay(Effect effect) {
    if (effect instanceof Effect.Curve curve) {
      return curve.steps().stream()
          .map(step -> delay(step.effect()))
          .max(Duration::compareTo)
          .orElse(Duration.ZERO);
    }
    return effect instanceof Effect.Delay delay ? delay.by() : Duration.ZERO;
  }
}
