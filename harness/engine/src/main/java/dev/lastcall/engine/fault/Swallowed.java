package dev.lastcall.engine.fault;

import dev.lastcall.scenario.Effect;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A blackhole or a reset met traffic if bytes went into the proxy that never came out. */
final class Swallowed implements Witness {
  private final Counters counters;
  private final List<Injection> undecided;
  private final @Nullable Sessions sessions;

  Swallowed(Counters counters, List<Injection> injections, @Nullable Sessions sessions) {
    this.counters = counters;
    this.sessions = sessions;
    undecided = new ArrayList<>(injections);
    undecided.removeIf(
        each ->
            !(each.fault().effect() instanceof Effect.Blackhole
                || each.fault().effect() instanceof Effect.Reset));
  }

  @Override
  public void watch() {
    for (Injection injection : List.copyOf(undecided)) {
      // By its end, every connection that lost bytes has closed and been counted.
      if (injection.ended()) {
        long bytes = counters.settled().swallowed() - counters.before(injection).swallowed();
        if (bytes > 0 && (sessions == null || !sessions.couldBeGoodbyes(bytes))) {
          injection.touch();
        }
        undecided.remove(injection);
      }
    }
  }
}
