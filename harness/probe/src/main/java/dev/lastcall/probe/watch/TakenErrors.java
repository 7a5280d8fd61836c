package dev.lastcall.probe.watch;

import static dev.lastcall.probe.log.EventLog.LOG;

import dev.lastcall.probe.log.Format;
import org.jspecify.annotations.Nullable;

/**
 * Notes when a future hands the application what a job of no task threw. Work that schedules itself
 * has a new future for each run, so the exception is followed instead.
 */
final class TakenErrors {
  /** A future wraps the exception once, and get() once more. */
  private static final int MAX_WRAPPERS = 2;

  private static final WeakIdentityMap<WatchedJob> THROWERS = new WeakIdentityMap<>();

  static void thrown(Throwable error, WatchedJob job) {
    THROWERS.remove(error);
    THROWERS.putIfAbsent(error, job);
  }

  static void taken(@Nullable Throwable error) {
    WatchedJob job = thrower(error);
    if (job != null) {
      LOG.write(Format.ERROR_TAKEN, job.submit());
    }
  }

  /** A callback is about to get this, and the next signal says whose callback it is. */
  static void passing(@Nullable Throwable error) {
    if (thrower(error) != null) {
      Context.current().held = error;
    }
  }

  /** The JDK has callbacks too, as for orTimeout(), and they tell the application nothing. */
  static void passedTo(@Nullable Object callback) {
    Context context = THROWERS.isEmpty() ? null : Context.ALL.get(Thread.currentThread());
    if (context != null && context.held instanceof Throwable error) {
      context.held = null;
      if (callback != null && callback.getClass().getClassLoader() != null) {
        taken(error);
      }
    }
  }

  private static @Nullable WatchedJob thrower(@Nullable Throwable error) {
    Throwable cause = error;
    for (int depth = 0; cause != null && depth <= MAX_WRAPPERS; depth++) {
      WatchedJob job = THROWERS.get(cause);
      if (job != null) {
        return job;
      }
      cause = cause.getCause();
    }
    return null;
  }
}
