package dev.lastcall.probe.watch;

import dev.lastcall.probe.log.Format;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledFuture;
import org.jspecify.annotations.Nullable;

/** The start, interruption and end of work on a pool's thread. */
final class Runs {
  private Runs() {}

  static void enterWorker(@Nullable Object work, Object executor) {
    WatchedPool pool = Pools.of(executor);
    if (work == null || pool == null) {
      return;
    }
    WatchedJob job = Pending.QUEUED.takeOldest(work, pool);
    WatchedSchedule schedule = job == null ? WatchedSchedule.of(work) : null;
    if (job == null && schedule == null && !(work instanceof Future<?> dead && dead.isDone())) {
      // It was put straight into the queue.
      job = WatchedJob.of(work, pool, Format.NO_TASK);
    }
    enter(executor, work, job, schedule);
  }

  /** Most fork-join tasks are forked parts of a job, and must pass here at next to no cost. */
  static void enterFork(Object task) {
    WatchedJob job = Pending.FORKED.isEmpty() ? null : Pending.FORKED.takeOldest(task, null);
    WatchedSchedule schedule = task instanceof ScheduledFuture ? WatchedSchedule.of(task) : null;
    if (job != null
        && Thread.currentThread() instanceof ForkJoinWorkerThread worker
        && Pools.of(worker.getPool()) == job.pool) {
      job.pool.name(worker.getName());
    }
    if (job != null || schedule != null) {
      enter(task, task, job, schedule);
    }
  }

  static void leave(Object owner, @Nullable Throwable thrown) {
    Frame run = Context.pop(Frame.Kind.RUN, owner);
    if (run == null) {
      return;
    }
    Failures.record(run, thrown);
    if (run.job != null) {
      run.job.end(Format.ENDED);
    } else if (run.schedule != null && run.work instanceof Future<?> future) {
      run.schedule.ran(future);
    }
  }

  static void interrupting(Thread thread) {
    Context context = thread == Thread.currentThread() ? null : Context.ALL.get(thread);
    if (context == null) {
      return;
    }
    // Written before the frames are read, as enter() does the reverse, so that one sees the other.
    context.interruptedAt = System.nanoTime();
    for (Frame frame = context.top; frame != null; frame = frame.parent) {
      if (frame.kind == Frame.Kind.RUN && frame.job != null) {
        frame.job.interrupt();
      }
    }
  }

  private static void enter(
      Object owner, Object work, @Nullable WatchedJob job, @Nullable WatchedSchedule schedule) {
    Context context = Context.current();
    Frame run = Frame.running(owner, work, job);
    run.schedule = schedule;
    if (job != null) {
      job.start(Format.STARTED);
    }
    context.push(run);
    if (job != null && job.pool.hasStopped(context)) {
      job.interrupt();
    }
  }
}
