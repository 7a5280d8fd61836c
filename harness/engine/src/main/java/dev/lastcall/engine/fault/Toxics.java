package dev.lastcall.engine.fault;

import static dev.lastcall.engine.dependency.Route.Direction.DOWNSTREAM;
import static dev.lastcall.engine.dependency.Route.Direction.UPSTREAM;

import dev.lastcall.engine.dependency.Route;
import dev.lastcall.engine.dependency.Route.Direction;
import dev.lastcall.scenario.Effect;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Keeps one route's toxics in step with the faults on it. */
final class Toxics {
  private static final Map<String, Long> NO_LATENCY = Map.of("latency", 0L, "jitter", 0L);
  private static final Map<String, Long> NO_TIMEOUT = Map.of("timeout", 0L);

  private final Route route;
  private State current = State.of(Change.CALM);
  private @Nullable Route decoy;

  Toxics(Route route) {
    this.route = route;
  }

  /**
   * All faults on the route at once: latencies add up, and the lowest bandwidth holds.
   *
   * @param rate in Toxiproxy's whole KB/s, or 0 for no limit
   */
  record State(
      long latency, long jitter, long rate, boolean blackhole, boolean reset, boolean down) {
    static State of(Change change) {
      List<Effect.Latency> latencies = change.all(Effect.Latency.class);
      return new State(
          latencies.stream().mapToLong(each -> each.by().toMillis()).sum(),
          latencies.stream().mapToLong(each -> each.jitter().toMillis()).sum(),
          change.all(Effect.Bandwidth.class).stream()
              .mapToLong(each -> Math.max(1, Math.round(each.bytesPerSecond() / 1000.0)))
              .min()
              .orElse(0),
          !change.all(Effect.Blackhole.class).isEmpty(),
          !change.all(Effect.Reset.class).isEmpty(),
          !change.all(Effect.Down.class).isEmpty());
    }
  }

  /**
   * Adds the slowing toxics, idle, since adding one later would release what another holds back.
   * The latency toxic's buffer also lets Toxiproxy read to the end of a connection that it has
   * reset, without which it never counts the bytes.
   */
  void install() {
    for (Direction direction : Direction.values()) {
      route.add("bandwidth", direction, false, Map.of("rate", 1L));
      route.add("latency", direction, false, NO_LATENCY);
      route.update("latency", direction, false, NO_LATENCY);
    }
  }

  synchronized void become(State next) {
    if (next.down() && !current.down()) {
      route.setOpen(false);
    }
    // What begins comes before what ends, so that nothing slips between two faults.
    add("timeout", next.blackhole() && !current.blackhole());
    add("reset_peer", next.reset() && !current.reset());
    if (next.latency() != current.latency() || next.jitter() != current.jitter()) {
      route.update(
          "latency",
          DOWNSTREAM,
          next.latency() + next.jitter() > 0,
          Map.of("latency", next.latency(), "jitter", next.jitter()));
    }
    if (next.rate() != current.rate()) {
      for (Direction direction : Direction.values()) {
        route.update(
            "bandwidth", direction, next.rate() > 0, Map.of("rate", Math.max(1, next.rate())));
      }
    }
    remove("reset_peer", current.reset() && !next.reset());
    remove("timeout", current.blackhole() && !next.blackhole());
    if (current.down() && !next.down()) {
      Optional.ofNullable(decoy).ifPresent(this::closeDecoy);
      route.setOpen(true);
    }
    current = next;
  }

  /** A closed route for the same port that hangs up on every connection and passes nothing on. */
  Route newDecoy() {
    Route twin = route.twin();
    for (Direction direction : Direction.values()) {
      twin.add("timeout", direction, true, Map.of("timeout", 1L));
    }
    return twin;
  }

  /** Lets the decoy have the port, if the route is down and no other decoy has it. */
  synchronized void openDecoy(Route twin) {
    if (current.down() && decoy == null) {
      twin.setOpen(true);
      decoy = twin;
    }
  }

  synchronized void closeDecoy(Route twin) {
    if (twin.equals(decoy)) {
      twin.setOpen(false);
      decoy = null;
    }
  }

  private void add(String type, boolean needed) {
    if (needed) {
      route.add(type, UPSTREAM, true, NO_TIMEOUT);
      route.add(type, DOWNSTREAM, true, NO_TIMEOUT);
    }
  }

  /** Replies first, so that a request that gets through also gets its reply. */
  private void remove(String type, boolean needed) {
    if (needed) {
      route.remove(type, DOWNSTREAM);
      route.remove(type, UPSTREAM);
    }
  }
}
