package dev.lastcall.probe.watch;

import static dev.lastcall.probe.log.EventLog.LOG;

import dev.lastcall.probe.log.Format;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledFuture;
import org.jspecify.annotations.Nullable;

/** The start, interruption and end of work on a pool's thread. */
final class Runs {
  static void enterWorker(@Nullable Object work, Object executor) {
    WatchedPool pool = KnownPools.of(executor);
    if (work == null || pool == null) {
      return;
    }
    WatchedJob job = Pending.QUEUED.takeOldest(work, pool);
    WatchedSchedule schedule = job == null ? WatchedSchedule.of(work) : null;
    if (job == null
        && schedule == null
        && !OrderedTasks.isRunner(work)
        && !(work instanceof Future<?> dead && dead.isDone())) {
      // It was put straight into the queue.
      job = new WatchedJob(pool, WorkClass.of(work), Format.AT_ONCE);
    }
    enter(executor, work, job, schedule);
  }

  /** Most fork-join tasks are forked parts of a job, and must pass here at next to no cost. */
  static void enterFork(Object task) {
    WatchedJob job = Pending.FORKED.isEmpty() ? null : Pending.FORKED.takeOldest(task, null);
    WatchedSchedule schedule = task instanceof ScheduledFuture ? WatchedSchedule.of(task) : null;
    if (job != null
        && Thread.currentThread() instanceof ForkJoinWorkerThread worker
        && KnownPools.of(worker.getPool()) == job.pool) {
      job.pool.name(worker.getName());
    }
    if (job != null || schedule != null) {
      enter(task, task, job, schedule);
    }
  }

  /** Work is about to run in a library's executor, most of whose work is not watched. */
  static void enterElsewhere(@Nullable Object work, Object owner) {
    WatchedJob job =
        work == null || Pending.ELSEWHERE.isEmpty()
            ? null
            : Pending.ELSEWHERE.takeOldest(work, null);
    WatchedSchedule schedule = work == null ? null : WatchedSchedule.of(work);
    if (work != null && schedule != null && work == owner) {
      job = schedule.nextRun(work);
    }
    if (work != null && job != null) {
      if (!job.pool.kind.equals("COMMON")) {
        job.pool.name(Thread.currentThread().getName());
      }
      job.start(Format.STARTED);
      Frame run = Frame.running(owner, work, job);
      run.schedule = schedule;
      Context.current().push(run);
      if (job.pool.has(Format.SHUTDOWN_NOW) && Thread.currentThread().isInterrupted()) {
        job.interrupt();
      }
    }
  }

  static void leave(Object owner, @Nullable Throwable thrown) {
    Frame run = Context.pop(Frame.Kind.RUN, owner);
    if (run == null) {
      return;
    }
    run.end(Format.ENDED, thrown);
    if (run.schedule != null) {
      run.schedule.ran(run.work);
    }
  }

  static void interrupting(Thread thread) {
    Context context = thread == Thread.currentThread() ? null : Context.ALL.get(thread);
    if (context == null) {
      return;
    }
    // Reactor interrupts the job that subscribed if the result beats its return.
    Context interrupter = Context.ALL.get(Thread.currentThread());
    if (interrupter != null && interrupter.tidying) {
      return;
    }
    // Written before the frames are read, as enter() does the reverse, so that one sees the other.
    context.interruptedAt = System.nanoTime();
    for (WatchedJob job : context.jobs()) {
      job.interrupt();
    }
  }

  /** An exception is being made of a class that an interrupt can cause. */
  static void waking(Object exception) {
    Context context = Context.ALL.get(Thread.currentThread());
    // The event file's own channel may be the one that was interrupted.
    if (context == null || exception instanceof SocketTimeoutException || Thread.holdsLock(LOG)) {
      return;
    }
    // This is how a socket answers the interrupt of a virtual thread.
    if (exception instanceof SocketException socket
        && !(socket.getClass() == SocketException.class
            && "Closed by interrupt".equals(socket.getMessage()))) {
      return;
    }
    for (WatchedJob job : context.jobs()) {
      job.wake();
    }
  }

  private static void enter(
      Object owner, Object work, @Nullable WatchedJob waiting, @Nullable WatchedSchedule schedule) {
    WatchedJob job = schedule == null ? waiting : schedule.nextRun(work);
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
