package dev.lastcall.engine.run;

import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * Holds up the JVM's exit, on Ctrl-C say, so that a run can save what it has and stop what it
 * started. A run sees the request and ends by itself: an interrupt would close the files it writes.
 */
public final class ExitHold implements AutoCloseable {
  private static final Duration LONGEST = Duration.ofSeconds(60);
  private static final Set<ExitHold> open = ConcurrentHashMap.newKeySet();
  private static volatile boolean requested;

  static {
    Runtime.getRuntime().addShutdownHook(new Thread(ExitHold::awaitAll, "lastcall-exit"));
  }

  private final CountDownLatch released = new CountDownLatch(1);

  private ExitHold() {}

  /** Holds the exit until the result is closed. */
  public static ExitHold take() {
    ExitHold hold = new ExitHold();
    open.add(hold);
    return hold;
  }

  /** Whether the JVM is waiting to exit. */
  public static boolean requested() {
    return requested;
  }

  @Override
  public void close() {
    open.remove(this);
    released.countDown();
  }

  private static void awaitAll() {
    requested = true;
    long deadline = System.nanoTime() + LONGEST.toNanos();
    try {
      for (ExitHold hold : open) {
        if (!hold.released.await(deadline - System.nanoTime(), TimeUnit.NANOSECONDS)) {
          return;
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
