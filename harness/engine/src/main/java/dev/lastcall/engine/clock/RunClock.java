package dev.lastcall.engine.clock;

import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.locks.LockSupport;

/** The run's time: microseconds from the start of the load, and negative before it. */
public final class RunClock {
  private final long originNanos;
  private final Instant origin;

  private RunClock(Duration lead) {
    originNanos = System.nanoTime() + lead.toNanos();
    origin = Instant.now().plus(lead);
  }

  /** A clock whose zero is this far ahead, which gives every thread time to start. */
  public static RunClock startingIn(Duration lead) {
    return new RunClock(lead);
  }

  public long now() {
    return at(System.nanoTime());
  }

  /** The run's time at a reading of {@link System#nanoTime}. */
  public long at(long nanoTime) {
    return (nanoTime - originNanos) / 1000;
  }

  /** The wall clock at zero. */
  public Instant origin() {
    return origin;
  }

  /** Returns at the given time, and never before it. */
  public void parkUntil(long time) throws InterruptedException {
    for (long left = time - now(); left > 0; left = time - now()) {
      LockSupport.parkNanos(Math.min(left, 1_000_000) * 1000);
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
    }
  }
}
