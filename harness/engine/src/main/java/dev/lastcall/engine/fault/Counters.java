package dev.lastcall.engine.fault;

import static java.util.Objects.requireNonNull;

import dev.lastcall.engine.dependency.Route;
import dev.lastcall.engine.dependency.Route.Traffic;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;

/** Toxiproxy's byte counters for one route, and what they read just before each fault began. */
final class Counters {
  private static final long SETTLE_NANOS = Duration.ofMillis(15).toNanos();
  private static final int MOST_READINGS = 6;

  private final Route route;
  private final List<Injection> injections;
  private final Map<Injection, Traffic> before = new ConcurrentHashMap<>();

  /** Keeps a reading from before each of these faults. */
  Counters(Route route, List<Injection> injections) {
    this.route = route;
    this.injections = injections;
  }

  /** Call it just before a change. It asks Toxiproxy only if one of the faults begins. */
  void readBefore(Change change) {
    List<Injection> beginning =
        injections.stream()
            .filter(each -> change.running().contains(each) && !each.began())
            .toList();
    if (!beginning.isEmpty()) {
      Traffic traffic = now();
      beginning.forEach(injection -> before.put(injection, traffic));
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
}
