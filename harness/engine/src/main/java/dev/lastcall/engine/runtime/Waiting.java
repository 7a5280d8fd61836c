package dev.lastcall.engine.runtime;

import dev.lastcall.scenario.SetupException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionTimeoutException;

/** Bounded waits, and the threads that they wait for. */
public final class Waiting {
  private Waiting() {}

  /** Asks on this thread until the condition holds, and says whether it did in time. */
  public static boolean until(Duration limit, Callable<Boolean> condition) {
    try {
      Awaitility.await()
          .dontCatchUncaughtExceptions()
          .pollInSameThread()
          .pollDelay(Duration.ZERO)
          .pollInterval(Duration.ofMillis(10))
          .atMost(limit)
          .until(
              () -> {
                if (Thread.currentThread().isInterrupted()) {
                  throw interrupted(new InterruptedException());
                }
                return condition.call();
              });
      return true;
    } catch (ConditionTimeoutException e) {
      return false;
    }
  }

  /** The future's value, or empty if time ran out. Its failure is thrown as it is, if unchecked. */
  public static <T> Optional<T> within(Duration limit, Future<T> future) {
    try {
      return Optional.of(future.get(limit.toNanos(), TimeUnit.NANOSECONDS));
    } catch (TimeoutException e) {
      return Optional.empty();
    } catch (InterruptedException e) {
      throw interrupted(e);
    } catch (ExecutionException e) {
      throw e.getCause() instanceof RuntimeException failure
          ? failure
          : new SetupException(String.valueOf(e.getCause()), e);
    }
  }

  /** Does the work on a new daemon thread. */
  public static <T> CompletableFuture<T> inBackground(String name, Callable<T> work) {
    CompletableFuture<T> result = new CompletableFuture<>();
    daemons("lastcall-" + name)
        .newThread(
            () -> {
              try {
                result.complete(work.call());
              } catch (Exception | Error e) {
                result.completeExceptionally(e);
              }
            })
        .start();
    return result;
  }

  /** Does work that may hang or fail, and says whether it succeeded in time. */
  public static boolean succeeds(String name, Duration limit, Runnable work) {
    CompletableFuture<Boolean> done = inBackground(name, Executors.callable(work, true));
    return within(limit, done.exceptionally(failure -> false)).orElse(false);
  }

  /** Makes threads of this name, which never keep the JVM alive. */
  public static ThreadFactory daemons(String name) {
    return work -> {
      Thread thread = new Thread(work, name);
      thread.setDaemon(true);
      return thread;
    };
  }

  private static SetupException interrupted(InterruptedException cause) {
    Thread.currentThread().interrupt();
    return new SetupException("The run was interrupted.", cause);
  }
}
