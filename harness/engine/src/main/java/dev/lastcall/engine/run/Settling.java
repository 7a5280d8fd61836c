package dev.lastcall.engine.run;

import static dev.lastcall.history.Micros.micros;

import dev.lastcall.engine.broker.Brokers;
import dev.lastcall.engine.clock.RunClock;
import dev.lastcall.engine.outcome.Reading;
import dev.lastcall.history.Mark;
import dev.lastcall.scenario.Effect;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.Words;
import java.time.Duration;
import java.util.BitSet;
import java.util.function.BooleanSupplier;
import java.util.function.IntPredicate;

/**
 * Waits a bounded time for a living target to finish the work that it accepted.
 *
 * @param taskTime how long one task takes, at a guess
 * @param gone whether no life is running
 */
record Settling(
    RunParts parts, Timeline timeline, Brokers brokers, Duration taskTime, BooleanSupplier gone) {

  private static final Duration BETWEEN_READINGS = Duration.ofMillis(25);
  private static final Duration WHILE_LINGERING = Duration.ofMillis(250);
  private static final long LEAST_QUIET = 250_000;

  /** Returns after the last reading, and tells whether these tasks all finished. */
  boolean await(IntPredicate tasks, Duration limit) throws InterruptedException {
    parts.progress.step("waiting for accepted work to finish");
    RunClock clock = timeline.clock();
    long lastNews = timeline.mark(Mark.Kind.SETTLING);
    long deadline = lastNews + micros(limit);
    // Work that nobody is owed, such as a repeat or a rejected task, shows only by waiting for it.
    long quiet = Math.max(LEAST_QUIET, 2 * micros(taskTime));
    int known = parts.collector.counts().news();
    while (clock.now() < deadline && !gone.getAsBoolean()) {
      long began = clock.now();
      parts.poll(Reading.SETTLING, clock);
      if (parts.collector.counts().news() != known) {
        known = parts.collector.counts().news();
        lastNews = began;
      }
      // A message that is done and not yet acknowledged may come again.
      if (began - lastNews >= quiet
          && finished(tasks)
          && (began - lastNews >= micros(Brokers.ACKNOWLEDGING) || !brokers.holdAny())) {
        break;
      }
      parts.threads.pause(BETWEEN_READINGS.plusNanos((clock.now() - began) * 1000));
    }
    if (finished(tasks)) {
      linger();
    } else if (!gone.getAsBoolean()) {
      timeline.mark(Mark.Kind.SETTLE_RAN_OUT);
    }
    if (!gone.getAsBoolean()) {
      parts.poll(Reading.LAST, clock);
    }
    return finished(tasks);
  }

  private void linger() throws InterruptedException {
    Duration linger = parts.scenario.linger();
    RunClock clock = timeline.clock();
    long until = clock.now() + micros(linger);
    if (!linger.isZero()) {
      parts.progress.step("watching for late repeats, for " + Words.time(linger));
    }
    while (clock.now() < until
        && !parts.threads.awaitUntil(
            clock, Math.min(until, clock.now() + micros(WHILE_LINGERING)), gone)) {
      parts.poll(Reading.SETTLING, clock);
    }
  }

  private boolean finished(IntPredicate tasks) {
    BitSet unfinished = parts.collector.unfinished();
    unfinished.andNot(brokers.deadLettered());
    return unfinished.stream().noneMatch(tasks);
  }

  /** The scenario's settle, plus the time for which calls that a fault delayed may still hang. */
  static Duration limit(Scenario scenario) {
    return scenario.faults().stream()
        .flatMap(fault -> fault.effect().parts())
        .map(effect -> effect instanceof Effect.Delay delay ? delay.by() : Duration.ZERO)
        .max(Duration::compareTo)
        .orElse(Duration.ZERO)
        .plus(scenario.settle());
  }
}
