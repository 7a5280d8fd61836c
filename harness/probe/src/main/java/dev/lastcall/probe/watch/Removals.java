package dev.lastcall.probe.watch;

import dev.lastcall.probe.log.Format;
import java.util.Collection;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import org.jspecify.annotations.Nullable;

/** The ways in which a waiting job leaves its pool without running. */
final class Removals {
  private static final PrivateField RUNNER = new PrivateField("runner");

  static void cancelled(Pending pending, Object future) {
    if (!pending.isEmpty()) {
      leave(pending.takeOldest(future, null), Format.CANCELLED);
    }
    // A future that a worker takes too late finds its pool closed, and cancels itself unrun.
    Frame run = Context.top(Frame.Kind.RUN);
    if (run != null
        && run.work == future
        && run.job != null
        && run.schedule == null
        && run.job.pool.isClosed()
        && !hasBegun(future)) {
      run.job.end(Format.CANCELLED);
    }
  }

  /** Work may also cancel its own future as it ends, which is how Reactor tidies up. */
  private static boolean hasBegun(Object future) {
    return future instanceof FutureTask && RUNNER.of(future) != null;
  }

  static void removed(@Nullable Object work, Object executor) {
    Frame offer = Context.top(Frame.Kind.OFFER);
    // An offer that races shutdown takes its own job back, and then rejects it.
    if (work != null && (offer == null || offer.work != work)) {
      leave(Pending.QUEUED.takeOldest(work, KnownPools.of(executor)), Format.CANCELLED);
    }
  }

  /** DiscardOldestPolicy's victim, unless the queue is one that has reported it already. */
  static void evicted(@Nullable Object work) {
    Frame offer = Context.top(Frame.Kind.OFFER);
    if (offer != null && offer.owner instanceof ThreadPoolExecutor executor) {
      Object queue = executor.getQueue();
      if (!(queue instanceof LinkedBlockingQueue || queue instanceof ArrayBlockingQueue)) {
        polled(work, queue);
      }
    }
  }

  /** Workers wait for their jobs, so a poll that does not wait is someone else's. */
  static void polled(@Nullable Object work, Object queue) {
    WatchedPool pool = work instanceof Runnable ? KnownPools.BY_QUEUE.get(queue) : null;
    if (work != null && pool != null) {
      int fate = Context.top(Frame.Kind.OFFER) == null ? Format.CANCELLED : Format.EVICTED;
      leave(Pending.QUEUED.takeOldest(work, pool), fate);
    }
  }

  static void queueDrained(@Nullable Object works, Object queue) {
    WatchedPool pool = KnownPools.BY_QUEUE.get(queue);
    if (pool != null && !pool.has(Format.SHUTDOWN_NOW)) {
      leaveAll(works, pool, Format.CANCELLED);
    }
  }

  static void drained(@Nullable Object works, Object executor) {
    WatchedPool pool = KnownPools.of(executor);
    if (pool != null) {
      leaveAll(works, pool, Format.DRAINED);
    }
  }

  private static void leaveAll(@Nullable Object works, WatchedPool pool, int fate) {
    if (works instanceof Collection<?> all) {
      for (Object work : all) {
        leave(Pending.QUEUED.takeNewest(work, pool), fate);
      }
    }
  }

  static void leave(@Nullable WatchedJob job, int fate) {
    if (job != null) {
      job.leave(fate);
    }
  }
}
