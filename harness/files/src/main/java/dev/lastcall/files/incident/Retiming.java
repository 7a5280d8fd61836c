package dev.lastcall.files.incident;

import dev.lastcall.scenario.Fault;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.Stop;
import java.time.Duration;
import java.util.List;

/**
 * Moves a scenario's faults and stop onto a replayed surge.
 *
 * @param onset when the first fault is to begin
 * @param surgeEnd when the surge is over
 * @param length how long the replay lasts
 */
record Retiming(Duration onset, Duration surgeEnd, Duration length) {

  Scenario apply(Scenario like) {
    Stop stop = like.stop();
    Duration stopAt = stop == null ? null : stop.at();
    Duration oldEnd = stopAt != null ? stopAt : like.length();
    Duration newEnd = stopAt != null ? stopAt(like) : surgeEnd;
    Duration first = like.faults().stream().map(Fault::at).min(Duration::compareTo).orElse(oldEnd);
    List<Fault> faults = like.faults().stream().map(f -> moved(f, first, oldEnd, newEnd)).toList();
    return like.withFaults(faults)
        .withStop(stop != null && stopAt != null ? stop.with(Stop::at, newEnd) : stop);
  }

  /**
   * Late in the surge, when the backlog is at its worst; after the calm if recovery is promised.
   */
  private Duration stopAt(Scenario like) {
    boolean recovery = like.workloads().stream().anyMatch(w -> w.expect().recovery() != null);
    long end = (recovery || onset.compareTo(surgeEnd) >= 0 ? length : surgeEnd).toMillis();
    return Duration.ofMillis(end - Math.min(500, (end - onset.toMillis()) / 4));
  }

  /** A fault keeps its place among the others, its length, and any tie to the stop. */
  private Fault moved(Fault fault, Duration first, Duration oldEnd, Duration newEnd) {
    Duration at = newEnd.plus(fault.at().minus(oldEnd));
    if (fault.at().compareTo(oldEnd) < 0) {
      double place =
          (double) fault.at().minus(first).toNanos() / (double) oldEnd.minus(first).toNanos();
      long room = Math.min(newEnd.toMillis(), surgeEnd.toMillis()) - onset.toMillis();
      at = onset.plusMillis(Math.round(place * Math.max(0, room)));
    }
    Duration lasts = fault.length();
    if (lasts != null && fault.at().plus(lasts).compareTo(oldEnd) >= 0) {
      Duration toTheEnd = newEnd.plus(fault.at().plus(lasts).minus(oldEnd)).minus(at);
      lasts = toTheEnd.isNegative() || toTheEnd.isZero() ? lasts : toTheEnd;
    }
    return fault.with(Fault::at, at).with(Fault::length, lasts);
  }
}
