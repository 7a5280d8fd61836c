package dev.lastcall.engine.probe.subjects;

import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** What the programs that the probe watches in these tests are made of. */
public final class SubjectParts {
  static final Runnable NOTHING = () -> {};

  private SubjectParts() {}

  static ThreadFactory named(String prefix) {
    AtomicInteger count = new AtomicInteger();
    return work -> {
      Thread thread = new Thread(() -> work.run(), prefix + count.incrementAndGet());
      thread.setDaemon(true);
      thread.setUncaughtExceptionHandler((dead, e) -> {});
      return thread;
    };
  }

  static ThreadPoolExecutor pool(String prefix, int queue, RejectedExecutionHandler handler) {
    return new ThreadPoolExecutor(
        1, 1, 0, TimeUnit.SECONDS, new ArrayBlockingQueue<>(queue), named(prefix), handler);
  }

  /** A pool of one thread, with room for a hundred jobs. */
  public static ThreadPoolExecutor pool(String prefix) {
    return pool(prefix, 100, new ThreadPoolExecutor.AbortPolicy());
  }

  static Runnable failing(String message) {
    return () -> {
      throw new IllegalStateException(message);
    };
  }

  /** Shuts the pool down and waits for it. */
  public static void finish(ExecutorService pool) throws InterruptedException {
    pool.shutdown();
    check(pool.awaitTermination(30, TimeUnit.SECONDS));
  }

  static void refused(Runnable offer) {
    try {
      offer.run();
      check(false);
    } catch (RejectedExecutionException expected) {
      // The target must still see the pool's own exception.
    }
  }

  static void check(boolean holds) {
    if (!holds) {
      throw new IllegalStateException("The program did not behave as it does without the probe");
    }
  }

  static void until(BooleanSupplier condition) {
    while (!condition.getAsBoolean()) {
      LockSupport.parkNanos(1_000_000);
    }
  }

  /** Ends the JVM with no shutdown hook and no flush. */
  public static void halt() {
    Runtime.getRuntime().halt(0);
  }

  /** A job that runs until it is released or interrupted. */
  static final class Held implements Runnable {
    private final CountDownLatch began = new CountDownLatch(1);
    private final CountDownLatch released = new CountDownLatch(1);
    volatile Thread thread;

    @Override
    public void run() {
      thread = Thread.currentThread();
      began.countDown();
      try {
        released.await();
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
    }

    Held begun() throws InterruptedException {
      began.await();
      return this;
    }

    Held in(java.util.concurrent.Executor pool) throws InterruptedException {
      pool.execute(this);
      return begun();
    }

    void release() {
      released.countDown();
    }
  }
}
