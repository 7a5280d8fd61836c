package dev.lastcall.probe.watch;

import static dev.lastcall.probe.log.EventLog.LOG;

import dev.lastcall.probe.log.Format;
import java.util.TimerTask;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.ScheduledFuture;
import org.jspecify.annotations.Nullable;

/** A periodic task and its events. */
final class WatchedSchedule {
  private static final WeakIdentityMap<WatchedSchedule> ALL = new WeakIdentityMap<>();
  private static final PrivateField NEXT_DELAY = new PrivateField("nextDelay");
  private static final int UNWRITTEN = -1;

  /** Spring runs a cron task by scheduling this once more at the end of each run. */
  private static final String RESCHEDULING =
      "org.springframework.scheduling.concurrent.ReschedulingRunnable";

  private static final String INTERVAL = "reactor.core.publisher.FluxInterval$IntervalRunnable";

  private static int count;

  private final WatchedPool pool;
  private final WorkClass code;
  private final int number;
  private final boolean reschedules;
  private volatile @Nullable String error;

  private WatchedSchedule(Object work, WatchedPool pool, boolean reschedules) {
    this.pool = pool;
    this.reschedules = reschedules;
    code = WorkClass.of(work);
    Packages.Standing outer = WorkLayer.of(Payloads.of(work)).code.standing;
    if (code.standing == Packages.Standing.PLUMBING
        || (outer != Packages.Standing.WRAPPER && code.standing != Packages.Standing.APPLICATION)) {
      number = UNWRITTEN;
    } else {
      synchronized (LOG) {
        LOG.write(Format.SCHEDULED, pool.number(), code.name);
        number = count++;
      }
    }
  }

  /** Begins to watch the work if it is periodic, and says whether it is. */
  static boolean watch(Object work, WatchedPool pool, Context submitter) {
    if (submitter.trigger == Format.PERIODIC || isPeriodic(work)) {
      if (submitter.task() != Format.NO_TASK || !beginInterval(work, pool)) {
        begin(work, pool);
      }
      return true;
    }
    Object cron = work instanceof ScheduledFuture ? WorkClass.find(work, RESCHEDULING) : null;
    if (cron != null) {
      ALL.putIfAbsent(work, shared(cron, work, pool, true));
    }
    return cron != null;
  }

  static void begin(Object work, WatchedPool pool) {
    ALL.putIfAbsent(work, new WatchedSchedule(work, pool, false));
  }

  /**
   * A Flux.interval is known by its last subscriber, which outlasts a retry() and gets the error.
   */
  private static boolean beginInterval(Object work, WatchedPool pool) {
    Object ticks = WorkClass.find(work, INTERVAL);
    Object subscriber = ticks == null ? null : Pipelines.lastSubscriber(ticks);
    Object step = ticks == null ? null : Pipelines.applicationStep(ticks);
    if (subscriber == null || step == null) {
      return false;
    }
    ALL.putIfAbsent(work, shared(subscriber, step, pool, false));
    return true;
  }

  private static WatchedSchedule shared(
      Object key, Object work, WatchedPool pool, boolean reschedules) {
    WatchedSchedule known = ALL.get(key);
    return known != null
        ? known
        : ALL.putIfAbsent(key, new WatchedSchedule(work, pool, reschedules));
  }

  /** A library has ended the runs of this future or subscriber, on whichever thread. */
  static void failed(Object owner, @Nullable Throwable thrown) {
    WatchedSchedule schedule = ALL.get(owner);
    if (schedule != null && thrown != null && !schedule.pool.isClosed()) {
      schedule.die(Failures.describe(thrown));
    }
  }

  static @Nullable WatchedSchedule of(Object work) {
    return (work instanceof Future || work instanceof TimerTask) && !ALL.isEmpty()
        ? ALL.get(work)
        : null;
  }

  /** Someone is taking the result of a future that is done. */
  static void read(Object future) {
    WatchedSchedule schedule = future instanceof ScheduledFuture ? of(future) : null;
    if (schedule != null
        && schedule.number != UNWRITTEN
        && schedule.error != null
        && !((Future<?>) future).isCancelled()) {
      LOG.write(Format.NOTICED, schedule.number);
    }
  }

  /** The job for the run that is beginning, or null if it is a library's or will do nothing. */
  @Nullable WatchedJob nextRun(Object work) {
    return number == UNWRITTEN || (work instanceof Future<?> future && future.isDone())
        ? null
        : new WatchedJob(pool, code, Format.PERIODIC);
  }

  /** Notes what a run threw, and says whether that came from the work. */
  boolean fail(Throwable thrown) {
    if (reschedules && thrown instanceof RejectedExecutionException && pool.isClosed()) {
      return false;
    }
    error = Failures.describe(thrown);
    return true;
  }

  /** An exception ended the runs only if the future says so, and shutdown had not ended them. */
  void ran(@Nullable Object work) {
    Future<?> future = work instanceof Future<?> result ? result : null;
    if (number == UNWRITTEN || (future != null && future.isCancelled() && pool.isClosed())) {
      return;
    }
    LOG.write(Format.TICKED, number);
    String fatal = error;
    if (future != null
        && future.isDone()
        && !future.isCancelled()
        && !pool.isClosed()
        && (fatal != null || !reschedules)) {
      die(fatal == null ? "" : fatal);
    }
  }

  void die(String fatal) {
    if (number != UNWRITTEN) {
      LOG.write(Format.DIED, number, fatal);
    }
  }

  private static boolean isPeriodic(Object work) {
    if (work instanceof RunnableScheduledFuture<?> future) {
      return future.isPeriodic();
    }
    // Java 25's ForkJoinPool schedules too, and its tasks have no isPeriodic().
    return work instanceof ScheduledFuture
        && work.getClass().getClassLoader() == null
        && !Long.valueOf(0).equals(NEXT_DELAY.of(work));
  }
}
