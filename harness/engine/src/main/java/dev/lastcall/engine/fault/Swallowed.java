package dev.lastcall.engine.fault;

import dev.lastcall.scenario.Effect;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongPredicate;

/** A blackhole or a reset met traffic if bytes went into the proxy that never came out. */
final class Swallowed implements Witness {
  private final Counters counters;
  private final List<Injection> undecided;
  private final LongPredicate goodbyes;

  /** The predicate tells whether so many bytes could be nothing but idle connections closing. */
  Swallowed(Counters counters, List<Injection> injections, LongPredicate goodbyes) {
    this.counters = counters;
    this.goodbyes = goodbyes;
    undecided = new ArrayList<>(injections);
    undecided.removeIf(
        each ->
            !(each.fault().effect() instanceof Effect.Blackhole
                || each.fault().effect() instanceof Effect.Reset));
  }

  @Override
  public void watch() {
    // A blackhole's connections close, and are counted, only when no blackhole is left.
    if (undecided.stream()
        .anyMatch(each -> each.acting() && each.fault().effect() instanceof Effect.Blackhole)) {
      return;
    }
    for (Injection injection : List.copyOf(undecided)) {
      if (injection.ended()) {
        long bytes = counters.settled().swallowed() - counters.before(injection).swallowed();
        if (bytes > 0 && !goodbyes.test(bytes)) {
          injection.touch();
        }
        undecided.remove(injection);
      }
    }
  }
}
