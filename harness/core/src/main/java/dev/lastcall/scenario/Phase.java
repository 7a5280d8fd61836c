package dev.lastcall.scenario;

import java.time.Duration;
import java.util.List;

/** One stretch of load. Phases follow each other without a gap. */
public sealed interface Phase {

  Duration length();

  /** Tasks a second, changing evenly from one rate to the other. */
  record Rate(double from, double to, Duration length) implements Phase {}

  /** Tasks that are all due at once. */
  record Burst(int count) implements Phase {
    @Override
    public Duration length() {
      return Duration.ZERO;
    }
  }

  /**
   * A recording, already cut, scaled and compressed.
   *
   * @param arrivals when each task is due, in ascending microseconds from the start of the phase
   * @param recorded for each second of the phase, the requests that the recording holds in the
   *     stretch played in that second, before scaling
   * @param scale the factor on the number of requests
   * @param speed the factor by which time is compressed
   */
  record Replay(
      String source,
      List<Long> arrivals,
      Duration length,
      List<Double> recorded,
      double scale,
      double speed)
      implements Phase {}
}
