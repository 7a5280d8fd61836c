package dev.lastcall.engine.run;

import dev.lastcall.engine.clock.RunClock;
import dev.lastcall.engine.runtime.Waiting;
import dev.lastcall.scenario.SetupException;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A run's background threads. A failure in any of them ends every wait of the run's own thread. */
final class RunThreads implements AutoCloseable {
  private static final long TICK = 2_000_000;
  private static final long JOIN_MILLIS = 2_000;

  private final List<Thread> threads = new CopyOnWriteArrayList<>();
  private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
  private volatile boolean dismissed;

  /** Work that may block or fail. */
  interface Chore {
    void run() throws IOException, InterruptedException;
  }

  /** Starts a chore. The result tells whether it is done. */
  BooleanSupplier start(String name, Chore chore) {
    Thread thread =
        Waiting.daemons("lastcall-" + name)
            .newThread(
                () -> {
                  try {
                    chore.run();
                  } catch (IOException | InterruptedException | RuntimeException | Error e) {
                    if (!dismissed) {
                      failure.compareAndSet(null, e);
                    }
                  }
                });
    threads.removeIf(ended -> ended.getState() == Thread.State.TERMINATED);
    threads.add(thread);
    thread.start();
    if (dismissed) {
      // A chore that was itself being dismissed has started it.
      thread.interrupt();
    }
    return () -> !thread.isAlive();
  }

  /** Has slow work done on another thread, and waits for its result. */
  <T> T fetch(String name, Supplier<T> work) throws InterruptedException {
    CompletableFuture<T> result = new CompletableFuture<>();
    await(start(name, () -> result.complete(work.get())));
    return result.join();
  }

  /** Has slow work done on another thread, so that this one still hears Ctrl-C. */
  void perform(String name, Chore chore) throws InterruptedException {
    await(start(name, chore));
  }

  /** Does a chore again and again while the condition holds, resting longer if it is slow. */
  BooleanSupplier repeat(String name, Duration rest, BooleanSupplier going, Chore chore) {
    return start(
        name,
        () -> {
          while (!dismissed && going.getAsBoolean()) {
            long began = System.nanoTime();
            chore.run();
            long took = System.nanoTime() - began;
            long next = System.nanoTime() + Math.max(rest.toNanos(), 3 * took);
            while (System.nanoTime() - next < 0 && going.getAsBoolean()) {
              TimeUnit.MILLISECONDS.sleep(10);
            }
          }
        });
  }

  /** Waits for a condition, and tells whether it came in time. */
  boolean await(Duration limit, BooleanSupplier condition) throws InterruptedException {
    long deadline = System.nanoTime() + limit.toNanos();
    while (true) {
      boolean met = condition.getAsBoolean();
      requireWell();
      long left = deadline - System.nanoTime();
      if (met || left <= 0) {
        return met;
      }
      LockSupport.parkNanos(Math.min(left, TICK));
    }
  }

  /** Waits for a condition until a time on the run's clock. */
  boolean awaitUntil(RunClock clock, long time, BooleanSupplier condition)
      throws InterruptedException {
    return await(Duration.ofNanos((time - clock.now()) * 1000), condition);
  }

  /** Waits for something that has a time limit of its own. */
  void await(BooleanSupplier condition) throws InterruptedException {
    await(Duration.ofDays(365), condition);
  }

  /** Lets time pass between two tries. */
  void pause(Duration length) throws InterruptedException {
    await(length, () -> false);
  }

  private void requireWell() throws InterruptedException {
    if (Thread.interrupted() || ExitHold.requested()) {
      throw new InterruptedException();
    }
    Throwable failed = failure.get();
    if (failed instanceof SetupException setup) {
      throw setup;
    }
    if (failed != null) {
      throw new IllegalStateException(failed);
    }
  }

  @Override
  public void close() {
    dismissed = true;
    threads.forEach(Thread::interrupt);
    try {
      for (Thread thread : threads) {
        thread.join(JOIN_MILLIS);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
