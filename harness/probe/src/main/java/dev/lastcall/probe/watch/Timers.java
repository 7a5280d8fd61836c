package dev.lastcall.probe.watch;

import static java.util.Objects.requireNonNull;

import dev.lastcall.probe.log.Format;
import java.util.Timer;
import org.jspecify.annotations.Nullable;

/** The end of a {@link Timer}, by cancel() or by an exception, and of the tasks that wait in it. */
final class Timers {
  private static final PrivateField THREAD = new PrivateField("thread");
  private static final PrivateField TASKS = new PrivateField("queue");
  private static final PrivateField STATE = new PrivateField("state");
  private static final Integer CANCELLED = 3;

  static Thread thread(Timer timer) {
    return (Thread) requireNonNull(THREAD.of(timer));
  }

  /** Called under the lock of the timer's queue, as is {@link #ending}. */
  static void cancelled(Object queue, Object timer) {
    boolean unused = KnownPools.known(thread((Timer) timer)) == null;
    WatchedPool pool = requireNonNull(KnownPools.of(timer));
    // One that is in use and still unwritten runs only a library's periodic tasks.
    if (unused || pool.isWritten()) {
      pool.mark(Format.SHUTDOWN_NOW);
    }
    empty(queue, pool, Format.DRAINED, null);
  }

  static void stopped(Object thread, @Nullable Throwable thrown) {
    Context.current().fatal = thrown;
    Runs.leave(thread, thrown);
  }

  static void ending(Object queue, Object thread) {
    WatchedPool pool = KnownPools.known(thread);
    if (pool != null && pool.isWritten()) {
      empty(queue, pool, Format.CANCELLED, Context.current().fatal);
      pool.mark(Format.TERMINATED);
    }
  }

  private static void empty(Object queue, WatchedPool pool, int fate, @Nullable Throwable fatal) {
    for (Object task : (Object[]) requireNonNull(TASKS.of(queue))) {
      if (task == null) {
        continue;
      }
      WatchedJob job = Pending.QUEUED.takeOldest(task, pool);
      WatchedSchedule schedule = WatchedSchedule.of(task);
      if (job != null) {
        job.leave(fate);
      } else if (schedule != null && fatal != null && !CANCELLED.equals(STATE.of(task))) {
        schedule.die(Failures.describe(fatal));
      }
    }
  }
}
