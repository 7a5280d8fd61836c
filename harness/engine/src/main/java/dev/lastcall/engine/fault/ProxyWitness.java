package dev.lastcall.engine.fault;

import static java.util.Objects.requireNonNull;

import dev.lastcall.engine.proxy.Route;
import dev.lastcall.engine.proxy.Route.Traffic;
import dev.lastcall.engine.proxy.Toxics;
import dev.lastcall.history.AppliedFault.Counter;
import dev.lastcall.scenario.Effect;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;

/** Tells from Toxiproxy's byte counters whether the faults that stop a route met traffic. */
final class ProxyWitness implements Witness {
  private static final long SETTLE_NANOS = Duration.ofMillis(15).toNanos();
  private static final int MOST_READINGS = 6;

  private final Route route;
  private final Toxics toxics;
  private final List<Injection> undecided;
  private final Supplier<Map<Counter, Long>> sessions;
  private final Map<Injection, Traffic> before = new ConcurrentHashMap<>();
  private final Map<Injection, Route> decoys = new LinkedHashMap<>();

  /** The supplier tells how many idle sessions could have sent bytes just by closing. */
  ProxyWitness(
      Route route, Toxics toxics, List<Injection> stopping, Supplier<Map<Counter, Long>> sessions) {
    this.route = route;
    this.toxics = toxics;
    this.sessions = sessions;
    undecided = new CopyOnWriteArrayList<>(stopping);
  }

  @Override
  public void prepare() {
    // The first reading is slow.
    route.traffic();
    undecided.stream()
        .filter(each -> each.fault().effect() instanceof Effect.Down)
        .forEach(outage -> decoys.put(outage, toxics.newDecoy()));
  }

  /** Call it just before a change. It asks Toxiproxy only if one of the faults begins. */
  void readBefore(FaultChange change) {
    List<Injection> beginning =
        undecided.stream()
            .filter(each -> change.running().contains(each) && !each.began())
            .toList();
    if (!beginning.isEmpty()) {
      Traffic traffic = route.traffic();
      beginning.forEach(injection -> before.put(injection, traffic));
    }
  }

  @Override
  public void watch() {
    decoys
        .entrySet()
        .removeIf(outage -> outage.getKey().began() && decided(outage.getKey(), outage.getValue()));
    // A blackhole's connections close, and are counted, only when no blackhole is left.
    if (undecided.stream()
        .noneMatch(each -> each.acting() && each.fault().effect() instanceof Effect.Blackhole)) {
      undecided.stream()
          .filter(each -> each.ended() && !decoys.containsKey(each))
          .forEach(this::countSwallowed);
    }
  }

  /**
   * Going down met traffic if it cut a connection, or if the target tried to make one. A refused
   * connection leaves no trace, so when nothing was cut a decoy holds the port and hangs up on the
   * first caller. After that the port refuses.
   *
   * @return whether there is no more to see
   */
  private boolean decided(Injection outage, Route decoy) {
    long cut = route.traffic().received() - requireNonNull(before.get(outage)).received();
    // Once the route is open again, the counters move for other reasons.
    boolean on = outage.acting();
    if (cut > 0 && on) {
      outage.count(Counter.BYTES, cut);
    } else if (decoy.traffic().used()) {
      outage.count(Counter.CONNECTIONS, 1);
    }
    if (on && !outage.touched()) {
      toxics.openDecoy(decoy);
      return false;
    }
    toxics.closeDecoy(decoy);
    undecided.remove(outage);
    return true;
  }

  /** A blackhole or a reset met traffic if bytes went into the proxy that never came out. */
  private void countSwallowed(Injection injection) {
    long bytes = settled().swallowed() - requireNonNull(before.get(injection)).swallowed();
    injection.count(Counter.SWALLOWED_BYTES, bytes);
    sessions.get().forEach(injection::count);
    undecided.remove(injection);
  }

  /** A reading that has stopped moving: Toxiproxy counts a moment after a connection closes. */
  private Traffic settled() {
    Traffic last = route.traffic();
    for (int i = 1; i < MOST_READINGS; i++) {
      LockSupport.parkNanos(SETTLE_NANOS);
      Traffic next = route.traffic();
      if (next.equals(last)) {
        break;
      }
      last = next;
    }
    return last;
  }
}
