package dev.lastcall.engine.fault;

import static org.awaitility.Awaitility.await;

import dev.lastcall.engine.clock.RunClock;
import dev.lastcall.scenario.Effect;
import dev.lastcall.scenario.Fault;
import java.time.Duration;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Short ways to write faults, with times in milliseconds, and to wait for them. */
public final class Faults {
  private Faults() {}

  public static Duration ms(long millis) {
    return Duration.ofMillis(millis);
  }

  public static Fault startingAt(long at, Effect effect) {
    return new Fault("it", ms(at), null, effect);
  }

  public static Fault between(long at, long until, Effect effect) {
    return new Fault("it", ms(at), ms(until - at), effect);
  }

  public static Effect latency(long millis) {
    return new Effect.Latency(ms(millis), Duration.ZERO);
  }

  public static Effect curve(long stepMillis, Effect... effects) {
    return new Effect.Curve(
        "test",
        IntStream.range(0, effects.length)
            .mapToObj(i -> new Effect.Curve.Step(ms(i * stepMillis), effects[i]))
            .toList());
  }

  public static FaultTimeline start(FaultTimeline timeline) {
    timeline.start(RunClock.startingIn(Duration.ZERO));
    return timeline;
  }

  public static void until(FaultTimeline timeline, int fault, Predicate<Injection> condition) {
    await()
        .pollInterval(ms(2))
        .atMost(Duration.ofSeconds(30))
        .failFast(timeline::requireHealthy)
        .until(() -> condition.test(injection(timeline, fault)));
  }

  public static Injection injection(FaultTimeline timeline, int fault) {
    return timeline.injections().get(fault);
  }
}
