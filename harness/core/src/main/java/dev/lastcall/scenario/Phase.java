package dev.lastcall.scenario;

import java.time.Duration;
import java.util.List;

/** One stretch of load. Phases follow each other without a gap. */
public sealed interface Phase permits Phase.Rate, Phase.Burst, Phase.Replay {

  /** How long it lasts. */
  Duration length();

  /** How many tasks it amounts to, worked out without scheduling them. */
  double tasks();

  /** The most tasks that it sends a second. A burst outdoes any rate. */
  default double peakRate() {
    if (this instanceof Rate rate) {
      return Math.max(rate.from(), rate.to());
    }
    return this instanceof Replay replay
        ? replay.scale() * replay.recorded().stream().max(Double::compare).orElse(0.0)
        : Double.POSITIVE_INFINITY;
  }

  /** Tasks a second, changing evenly from one rate to the other. */
  record Rate(
      @FileKey(name = "rate", value = "A steady rate, or where a ramp starts.", as = KeyType.RATE)
          double from,
      @FileKey(value = "Where a ramp ends.", as = KeyType.RATE) double to,
      @FileKey(name = "for", value = "How long the rate lasts.", as = KeyType.LENGTH)
          Duration length)
      implements Phase {
    @Override
    public double tasks() {
      return (from + to) / 2 * length.toNanos() / 1e9;
    }
  }

  /** Tasks that are all due at once. */
  record Burst(
      @FileKey(name = "burst", value = "This many tasks, all due at once.", as = KeyType.COUNT)
          int count)
      implements Phase {
    @Override
    public double tasks() {
      return count;
    }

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
      implements Phase {
    @Override
    public double tasks() {
      return arrivals.size();
    }
  }
}
