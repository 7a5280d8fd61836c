package dev.lastcall.engine.fault;

import static dev.lastcall.history.Micros.micros;
import static java.util.Objects.requireNonNull;

import dev.lastcall.engine.clock.RunClock;
import dev.lastcall.engine.dependency.Route;
import dev.lastcall.engine.dependency.Route.Traffic;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Toxiproxy's byte counters for one route, and what they read just before each fault began. */
final class Counters implements Witness {
  private static final long LEAD_MICROS = 100_000;
  private static final long SETTLE_NANOS = Duration.ofMillis(15).toNanos();
  private static final int MOST_READINGS = 6;

  private final Route route;
  private final List<Injection> injections;
  private final Supplier<@Nullable RunClock> clock;
  private final Map<Injection, Traffic> before = new HashMap<>();

  Counters(Route route, List<Injection> injections, Supplier<@Nullable RunClock> clock) {
    this.route = route;
    this.injections = injections;
    this.clock = clock;
  }

  @Override
  public void prepare() {
    Traffic traffic = now();
    injections.forEach(injection -> before.put(injection, traffic));
  }

  @Override
  public void watch() {
    RunClock time = clock.get();
    if (time != null && injections.stream().anyMatch(each -> isNear(each, time))) {
      Traffic traffic = now();
      // A reading is surely from before a fault only if it ended before the fault was due.
      injections.stream()
          .filter(each -> !each.began() && time.now() < micros(each.fault().at()))
          .forEach(each -> before.put(each, traffic));
    }
  }

  Traffic before(Injection injection) {
    return requireNonNull(before.get(injection));
  }

  Traffic now() {
    return route.traffic();
  }

  /** A reading that has stopped moving: Toxiproxy counts a moment after a connection closes. */
  Traffic settled() {
    Traffic last = now();
    for (int i = 1; i < MOST_READINGS; i++) {
      boolean interrupted = Thread.interrupted();
      LockSupport.parkNanos(SETTLE_NANOS);
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
      Traffic next = now();
      if (next.equals(last)) {
        break;
      }
      last = next;
    }
    return last;
  }

  private static boolean isNear(Injection injection, RunClock time) {
    long left = micros(injection.fault().at()) - time.now();
    return left > 0 && left < LEAD_MICROS && !injection.began();
  }
}
