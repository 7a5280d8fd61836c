package dev.lastcall.probe.watch;

import static java.util.Objects.requireNonNull;

import dev.lastcall.probe.log.Format;
import java.util.concurrent.ForkJoinWorkerThread;
import org.jspecify.annotations.Nullable;

/** Jobs that have a thread to themselves, from an executor or from a plain start(). */
final class Threads {
  static void workerStarting(@Nullable Object worker, Object executor) {
    WatchedPool pool = KnownPools.of(executor);
    if (pool != null && worker instanceof Thread thread) {
      pool.name(thread.getName());
      Context.current().worker = thread;
    }
  }

  static void enterExecutor(@Nullable Object work, Object executor) {
    Context context = Context.current();
    Frame outer = context.top;
    WatchedJob job = null;
    if (outer != null && outer.kind == Frame.Kind.SPAWN && outer.owner == executor) {
      outer.settled = true;
      job = outer.job;
    } else if (work != null) {
      job = WatchedJob.of(work, requireNonNull(KnownPools.of(executor)), context);
      Holds.handingOff(job);
    }
    context.push(Frame.giving(Frame.Kind.SPAWN, executor, work, context, job));
  }

  static void leaveExecutor(Object executor, boolean threw) {
    Frame spawn = Context.pop(Frame.Kind.SPAWN, executor);
    if (threw && spawn != null && !spawn.settled && spawn.job != null) {
      spawn.job.leave(Format.REFUSED);
    }
  }

  /** A subclass's run() cannot be woven, so the job starts when its thread is told to. */
  static void starting(Thread thread) {
    Context starter = Context.ofGiver();
    if (starter == null || isTheJdks(thread) || thread.getState() != Thread.State.NEW) {
      return;
    }
    Frame top = starter.top;
    if (starter.worker == thread) {
      starter.worker = null;
    } else if (top != null && top.kind == Frame.Kind.SPAWN && top.job != null && !top.settled) {
      top.settled = true;
      begin(thread, top.work, top.job);
    } else {
      int task = starter.taskOf(thread);
      WatchedPool pool = task == Format.NO_TASK ? null : Origins.threadsLike(thread);
      if (pool != null) {
        WatchedJob job = new WatchedJob(thread, pool, starter, task);
        Holds.handingOff(job);
        begin(thread, thread, job);
      }
    }
  }

  static void started(Thread thread, @Nullable Throwable thrown) {
    if (thrown != null && !(thrown instanceof IllegalThreadStateException)) {
      end(Context.ALL.remove(thread), null, Format.REFUSED);
    }
  }

  /** Ends the job before its executor can tell anyone, who might then halt the JVM. */
  static void workDone(@Nullable Object thread) {
    if (thread == null || thread == Thread.currentThread()) {
      end(Context.ALL.get(Thread.currentThread()), null, Format.ENDED);
    }
  }

  static void ending(Thread thread, @Nullable Throwable uncaught) {
    end(Context.ALL.remove(thread), uncaught, Format.ENDED);
  }

  private static void begin(Thread thread, @Nullable Object work, WatchedJob job) {
    job.pool.name(thread.getName());
    job.start(Format.STARTED);
    Context.of(thread).push(Frame.running(thread, work, job));
  }

  private static void end(@Nullable Context context, @Nullable Throwable thrown, int type) {
    Frame run = context == null ? null : context.top;
    if (context != null && run != null && run.owner == context.thread) {
      run.end(type, thrown);
    }
  }

  private static boolean isTheJdks(Thread thread) {
    Class<?> type = thread.getClass();
    return thread instanceof ForkJoinWorkerThread
        || (type.getClassLoader() == null && !type.getPackageName().equals("java.lang"));
  }
}
