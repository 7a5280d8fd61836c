package dev.lastcall.engine.fault;

import dev.lastcall.engine.dependency.Route;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Latency or a bandwidth limit met an unknown server's traffic if a connection that had carried
 * data closed while it was on. Toxiproxy tells nothing about a connection that stays open.
 */
final class ClosedConnections implements Witness {
  private final Counters counters;
  private final List<Injection> injections;

  /** The bytes counted when each fault was last known to have no effect. */
  private final Map<Injection, Long> idle = new HashMap<>();

  private final Set<Injection> wereActing = new HashSet<>();

  ClosedConnections(Counters counters, List<Injection> injections) {
    this.counters = counters;
    this.injections = injections;
  }

  @Override
  public void watch() {
    look(counters::now);
  }

  @Override
  public void conclude() {
    look(counters::settled);
  }

  private void look(Supplier<Route.Traffic> reading) {
    for (Injection injection : injections) {
      boolean ended = injection.ended() && !wereActing.contains(injection);
      if (!injection.began() || injection.touched() || ended) {
        continue;
      }
      long received = reading.get().received();
      boolean acting = injection.acting();
      if (!acting && !wereActing.remove(injection)) {
        idle.put(injection, received);
      } else if (received > idle.getOrDefault(injection, counters.before(injection).received())) {
        injection.touch();
      }
      if (acting) {
        wereActing.add(injection);
      }
    }
  }
}
