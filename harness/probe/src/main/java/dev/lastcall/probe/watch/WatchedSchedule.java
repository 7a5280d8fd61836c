package dev.lastcall.probe.watch;

import static dev.lastcall.probe.log.EventLog.LOG;

import dev.lastcall.probe.log.Format;
import java.util.concurrent.Future;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.ScheduledFuture;
import org.jspecify.annotations.Nullable;

/** A periodic task and its events. */
final class WatchedSchedule {
  private static final WeakIdentityMap<WatchedSchedule> ALL = new WeakIdentityMap<>();
  private static final int UNWRITTEN = -1;

  private static int count;

  private final WatchedPool pool;
  private final int number;
  private volatile String error = "";

  private WatchedSchedule(WatchedPool pool, int number) {
    this.pool = pool;
    this.number = number;
  }

  /** Begins to watch the work if it is periodic, and says whether it is. */
  static boolean watch(Object work, WatchedPool pool) throws ReflectiveOperationException {
    if (!isPeriodic(work)) {
      return false;
    }
    Class<?> type = Payloads.of(work).getClass();
    int number = UNWRITTEN;
    if (Packages.standing(type.getName()) != Packages.Standing.PLUMBING) {
      synchronized (LOG) {
        LOG.write(Format.SCHEDULED, pool.number(), Payloads.name(type));
        number = count++;
      }
    }
    ALL.putIfAbsent(work, new WatchedSchedule(pool, number));
    return true;
  }

  static @Nullable WatchedSchedule of(Object work) {
    return work instanceof Future && !ALL.isEmpty() ? ALL.get(work) : null;
  }

  void fail(Throwable thrown) {
    error = Failures.describe(thrown);
  }

  /** An exception ended the runs only if the future says so, and shutdown had not ended them. */
  void ran(Future<?> future) {
    if (number == UNWRITTEN || (future.isCancelled() && pool.isClosed())) {
      return;
    }
    LOG.write(Format.TICKED, number);
    if (future.isDone() && !future.isCancelled() && !pool.isClosed()) {
      LOG.write(Format.DIED, number, error);
    }
  }

  private static boolean isPeriodic(Object work) throws ReflectiveOperationException {
    if (work instanceof RunnableScheduledFuture<?> future) {
      return future.isPeriodic();
    }
    if (!(work instanceof ScheduledFuture) || work.getClass().getClassLoader() != null) {
      return false;
    }
    // Java 25's ForkJoinPool schedules too, and its tasks have no isPeriodic().
    var period = work.getClass().getDeclaredField("nextDelay");
    period.setAccessible(true);
    return period.getLong(work) != 0;
  }
}
