package dev.lastcall.engine.certify;

import static dev.lastcall.history.Micros.NEVER;
import static dev.lastcall.history.Micros.micros;

import dev.lastcall.scenario.Phase;
import dev.lastcall.scenario.Workload;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** A workload's phases on the run's clock, in microseconds. */
final class LoadShape {
  private final List<Phase> phases;
  private final long[] starts;

  LoadShape(Workload workload) {
    phases = workload.load();
    starts = new long[phases.size() + 1];
    for (int i = 0; i < phases.size(); i++) {
      starts[i + 1] = starts[i] + micros(phases.get(i).length());
    }
  }

  /** The start of each phase, and the end of the last. */
  LongStream boundaries() {
    return Arrays.stream(starts);
  }

  /** The start of the first phase with the highest mean rate. A burst outdoes any rate. */
  long heaviestStart() {
    return IntStream.range(0, phases.size())
        .boxed()
        .max(
            Comparator.comparingDouble(
                i -> dueIn(phases.get(i), NEVER) / Math.max(1, starts[i + 1] - starts[i])))
        .map(i -> starts[i])
        .orElse(0L);
  }

  /** When this many tasks have come due, counting from a time, if they ever do. */
  OptionalLong offered(long tasks, long since) {
    double wanted = dueBy(since - 1) + tasks;
    long low = since;
    long high = starts[phases.size()];
    if (dueBy(high) < wanted) {
      return OptionalLong.empty();
    }
    while (low < high) {
      long middle = (low + high) / 2;
      if (dueBy(middle) >= wanted) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return OptionalLong.of(low);
  }

  private double dueBy(long time) {
    return IntStream.range(0, phases.size())
        .filter(i -> starts[i] <= time)
        .mapToDouble(i -> dueIn(phases.get(i), time - starts[i]))
        .sum();
  }

  private static double dueIn(Phase phase, long elapsed) {
    if (phase instanceof Phase.Burst burst) {
      return burst.count();
    }
    if (phase instanceof Phase.Replay replay) {
      int found = Collections.binarySearch(replay.arrivals(), elapsed);
      return found < 0 ? -found - 1 : found + 1;
    }
    Phase.Rate rate = (Phase.Rate) phase;
    double length = Math.max(1, micros(rate.length()));
    double part = Math.min(1, elapsed / length);
    return (rate.from() + (rate.to() - rate.from()) * part / 2) * part * length / 1e6;
  }
}
