package dev.lastcall.engine.dependency;

import dev.lastcall.engine.runtime.Waiting;
import dev.lastcall.scenario.SetupException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Supplier;

/** Starts things at the same time. Each start has time limits of its own. */
public final class SideBySide {
  private static final Duration ANY_START = Duration.ofDays(1);

  /** A step that also tells its result, or its failure, to whoever waits for it. */
  public static <T> Callable<Object> step(CompletableFuture<T> result, Supplier<T> work) {
    return () -> await(result.completeAsync(work, Runnable::run));
  }

  public static <T> T await(Future<T> result) {
    return Waiting.within(ANY_START, result).orElseThrow();
  }

  /** Runs the steps beside other work, which is interrupted if they fail. */
  static void run(List<Callable<Object>> steps, Runnable meanwhile) {
    ExecutorService thread =
        Executors.newSingleThreadExecutor(Waiting.daemons("lastcall-meanwhile"));
    try {
      Future<Boolean> done = thread.submit(meanwhile, true);
      run(steps);
      await(done);
    } finally {
      thread.shutdownNow();
    }
  }

  /** Waits for every step even if one fails, so that none leases from a stage that has closed. */
  public static void run(List<Callable<Object>> steps) {
    ExecutorService threads = Executors.newCachedThreadPool(Waiting.daemons("lastcall-dependency"));
    try {
      threads.invokeAll(steps).forEach(SideBySide::await);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new SetupException("Interrupted while the dependencies were starting", e);
    } finally {
      threads.shutdown();
    }
  }
}
