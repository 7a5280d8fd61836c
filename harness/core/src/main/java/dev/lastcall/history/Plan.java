package dev.lastcall.history;

import dev.lastcall.scenario.Expect;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The part of a scenario that checks and reports need.
 *
 * @param length how long the load was to last
 * @param stop null if the scenario has none
 */
public record Plan(
    String name, List<Load> workloads, Duration length, @Nullable Ending stop, Duration settle) {

  /**
   * One workload.
   *
   * @param synchronous whether the reply itself is the outcome
   * @param floodEnd when its heaviest phase ends and lighter load follows, or {@link Micros#NEVER}
   */
  public record Load(
      String name, Expect expect, boolean synchronous, long floodEnd, List<Replayed> replays) {}

  /** A replay phase that starts at {@code at}; the rest is as in the scenario's phase. */
  public record Replayed(
      String source, long at, List<Double> recorded, double scale, double speed) {}

  /**
   * The planned stop.
   *
   * @param at null for "when saturated"
   * @param signal the signal's name without "SIG"
   * @param traffic how long tasks must still be served after termination begins; null outside
   *     Kubernetes
   */
  public record Ending(
      @Nullable Duration at,
      String signal,
      Duration grace,
      boolean restart,
      @Nullable Duration traffic) {}
}
