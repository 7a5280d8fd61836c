package dev.lastcall.engine.probe.subjects;

import static dev.lastcall.engine.probe.subjects.SubjectParts.pool;

import java.time.Duration;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadPoolExecutor;

/** A pool that is full for a second, and makes its callers wait for room. */
final class Blocked {
  private static final Duration FULL_FOR = Duration.ofSeconds(1);

  private Blocked() {}

  /** The third job that is given to it blocks its giver, if the first is {@link #slowly}. */
  static ThreadPoolExecutor waitingPool(String prefix) {
    RejectedExecutionHandler waitForRoom =
        (job, full) -> {
          try {
            full.getQueue().put(job);
          } catch (InterruptedException e) {
            throw new IllegalStateException(e);
          }
        };
    return pool(prefix, 1, waitForRoom);
  }

  /** Takes long enough over the first of three tasks for the sampler to see who waits. */
  static void slowly(String body, int first) {
    try {
      Thread.sleep(body.equals(Consumers.body(first)) ? FULL_FOR.toMillis() : 0);
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }
}
