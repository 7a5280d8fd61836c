package dev.lastcall.engine.certify;

import dev.lastcall.history.Span;
import dev.lastcall.scenario.Scenario;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * Spreads signals over a window: one to each phase of the load first, the rest by the phases'
 * lengths, and each at a seeded moment in an equal slot of its phase.
 */
final class SignalTimes {
  /** The sliver of a phase at a window's edge does not deserve a run of its own. */
  private static final long SHORTEST_PHASE = 50_000;

  /** Ascending microseconds in whole milliseconds, the same on every machine. */
  static List<Long> draw(Scenario scenario, Span window, int count, long seed) {
    List<Span> phases = phases(scenario, window);
    int[] shares = shares(phases, count);
    // Random's algorithm is specified, but its first draws are alike for close seeds.
    Random random =
        new Random(((seed * 31 + scenario.name().hashCode()) * 0x9E3779B97F4A7C15L) >>> 16);
    List<Long> times = new ArrayList<>();
    for (int i = 0; i < phases.size(); i++) {
      Span phase = phases.get(i);
      for (int slot = 0; slot < shares[i]; slot++) {
        long at = phase.from() + (long) ((slot + random.nextDouble()) * length(phase) / shares[i]);
        times.add((at + 999) / 1000 * 1000);
      }
    }
    return times;
  }

  private static List<Span> phases(Scenario scenario, Span window) {
    long[] cuts =
        scenario.workloads().stream()
            .flatMapToLong(workload -> new LoadShape(workload).boundaries())
            .sorted()
            .toArray();
    List<Span> phases = new ArrayList<>();
    long from = window.from();
    for (long cut : cuts) {
      if (cut - from >= SHORTEST_PHASE && window.to() - cut >= SHORTEST_PHASE) {
        phases.add(new Span(from, cut));
        from = cut;
      }
    }
    phases.add(new Span(from, window.to()));
    return phases;
  }

  private static int[] shares(List<Span> phases, int count) {
    int[] shares = new int[phases.size()];
    Comparator<Integer> need =
        Comparator.<Integer, Boolean>comparing(i -> shares[i] == 0)
            .thenComparingDouble(i -> (double) length(phases.get(i)) / Math.max(1, shares[i]));
    for (int given = 0; given < count; given++) {
      shares[IntStream.range(0, shares.length).boxed().max(need).orElseThrow()]++;
    }
    return shares;
  }

  private static long length(Span span) {
    return span.to() - span.from();
  }
}
