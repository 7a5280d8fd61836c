package dev.lastcall.probe.watch;

import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** Gives a running job the exception that a future or a framework caught on its behalf. */
final class Failures {
  private static final int MAX_CHARS = 300;

  /** A job that is a future has its own result, and other futures that it runs are its affair. */
  static void ofFuture(@Nullable Throwable thrown, Object catcher) {
    Frame run = Context.top(Frame.Kind.RUN);
    if (run != null
        && (!(catcher instanceof Future && run.work instanceof Future)
            || run.work.getClass().getClassLoader() != null
            || Payloads.wraps(run.work, catcher))) {
      record(run, thrown);
    }
  }

  static void ofFork(@Nullable Throwable thrown, Object task) {
    Frame run = Context.top(Frame.Kind.RUN);
    if (run != null && run.work == task) {
      record(run, thrown);
    }
  }

  static void ofStage(@Nullable Throwable thrown) {
    Frame run = Context.top(Frame.Kind.RUN);
    if (run != null && run.work instanceof CompletableFuture.AsynchronousCompletionTask) {
      record(run, thrown);
    }
  }

  /** A framework caught this around the job's work, and may well carry on. */
  static void caught(@Nullable Throwable thrown) {
    Frame run = Context.top(Frame.Kind.RUN);
    if (run != null && thrown != null) {
      fail(run, thrown);
    }
  }

  /** Guava catches what a scheduled service throws, and then cancels its runs itself. */
  static void ofService(@Nullable Throwable thrown) {
    Frame run = Context.top(Frame.Kind.RUN);
    if (run != null && run.schedule != null && thrown != null) {
      record(run, thrown);
      run.schedule.die(describe(thrown));
    }
  }

  static void record(Frame frame, @Nullable Throwable thrown) {
    if (thrown != null && (frame.schedule == null || frame.schedule.fail(thrown))) {
      fail(frame, thrown);
    }
  }

  private static void fail(Frame frame, Throwable thrown) {
    for (Frame.Item item = frame.items; item != null; item = item.earlier()) {
      item.job().fail(thrown);
    }
    if (frame.job != null) {
      frame.job.fail(thrown);
    }
  }

  static Throwable cause(Throwable thrown) {
    Throwable cause = thrown instanceof CompletionException ? thrown.getCause() : null;
    return cause == null ? thrown : cause;
  }

  static String describe(Throwable thrown) {
    Throwable cause = cause(thrown);
    String text = cause.getClass().getName();
    try {
      text += cause instanceof CancellationException ? passedOnBy(cause) : "";
      String message = cause.getMessage();
      text = message == null ? text : text + ": " + message;
    } catch (RuntimeException broken) {
      // The class alone still says what happened.
    }
    return text.length() > MAX_CHARS ? text.substring(0, MAX_CHARS) : text;
  }

  /** A task that throws this itself means to end. One that met a cancelled future does not. */
  private static String passedOnBy(Throwable cancellation) {
    StackTraceElement[] frames = cancellation.getStackTrace();
    if (frames.length == 0) {
      return "";
    }
    String thrower = frames[0].getClassName();
    return cancellation.getCause() != null
            || thrower.startsWith("java.")
            || Packages.standing(thrower) != Packages.Standing.APPLICATION
        ? " (from a cancelled future)"
        : "";
  }
}
