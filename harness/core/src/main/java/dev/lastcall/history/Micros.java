package dev.lastcall.history;

import java.time.Duration;

/** Every time in a history is a count of microseconds from the start of the load. */
public final class Micros {
  /** The time of something that did not happen. It is later than every other time. */
  public static final long NEVER = Long.MAX_VALUE;

  private Micros() {}

  public static long micros(Duration duration) {
    return duration.toNanos() / 1000;
  }
}
