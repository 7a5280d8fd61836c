package dev.lastcall.probe.watch;

import dev.lastcall.probe.log.Format;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/**
 * One runnable's jobs. A worker cannot tell which offer its runnable came from, and may start it
 * before the offer returns. So twins may swap ids, but counts stay exact: each offer is settled
 * once, and no job is written as waiting unless one really waits.
 */
final class JobLine {
  private static final int MAX_HANDLED = 10_000;

  private final ArrayDeque<WatchedJob> offered = new ArrayDeque<>(1);
  private final ArrayDeque<WatchedJob> waiting = new ArrayDeque<>(1);

  /** Jobs that were taken while their offer was still open. */
  private @Nullable ArrayDeque<WatchedJob> early;

  /** Jobs that a custom handler had, and may have put in the queue. */
  private @Nullable ArrayDeque<WatchedJob> handled;

  private volatile boolean closed;

  /** Whether the line has emptied, after which it takes no offer. */
  boolean isClosed() {
    return closed;
  }

  synchronized boolean offer(WatchedJob job) {
    return !closed && offered.add(job);
  }

  /** Settles an offer that the pool took. */
  synchronized void admit(WatchedJob own) {
    WatchedJob job = claim(early, own);
    if (job == null && (job = claim(offered, own)) != null) {
      waiting.add(job);
    }
    // A worker that has taken it may not write it before this thread has submitted another.
    if (job != null) {
      job.submit();
    }
    closeIfEmpty();
  }

  /** Settles an offer that the pool did not take, and returns the job to record that for. */
  synchronized @Nullable WatchedJob withdraw(WatchedJob own) {
    WatchedJob job = claim(offered, own);
    if (job == null) {
      claim(early, own);
    }
    closeIfEmpty();
    return job;
  }

  /** Settles an offer that a custom handler had and returned from. */
  synchronized void setAside(WatchedJob own) {
    WatchedJob job = claim(early, own) == null ? claim(offered, own) : null;
    if (job != null) {
      if (handled == null) {
        handled = new ArrayDeque<>(1);
      } else if (handled.size() == MAX_HANDLED) {
        handled.remove();
      }
      handled.add(job);
      job.leave(Format.HANDLED);
    }
    closeIfEmpty();
  }

  synchronized @Nullable WatchedJob take(@Nullable WatchedPool pool, boolean oldest) {
    WatchedJob job = remove(waiting, pool, oldest);
    if (job == null && (job = remove(offered, pool, oldest)) != null) {
      early = early == null ? new ArrayDeque<>(1) : early;
      early.add(job);
    }
    if (job == null) {
      job = remove(handled, pool, oldest);
    }
    closeIfEmpty();
    return job;
  }

  private void closeIfEmpty() {
    if (isEmpty(offered) && isEmpty(waiting) && isEmpty(early) && isEmpty(handled)) {
      closed = true;
    }
  }

  private static boolean isEmpty(@Nullable ArrayDeque<WatchedJob> jobs) {
    return jobs == null || jobs.isEmpty();
  }

  private static @Nullable WatchedJob claim(@Nullable ArrayDeque<WatchedJob> jobs, WatchedJob own) {
    return jobs != null && jobs.remove(own) ? own : remove(jobs, own.pool, true);
  }

  private static @Nullable WatchedJob remove(
      @Nullable ArrayDeque<WatchedJob> line, @Nullable WatchedPool pool, boolean oldest) {
    if (line == null || line.isEmpty()) {
      return null;
    }
    WatchedJob end = oldest ? line.getFirst() : line.getLast();
    if (pool == null || end.pool == pool) {
      return oldest ? line.removeFirst() : line.removeLast();
    }
    for (var jobs = oldest ? line.iterator() : line.descendingIterator(); jobs.hasNext(); ) {
      WatchedJob job = jobs.next();
      if (job.pool == pool) {
        jobs.remove();
        return job;
      }
    }
    return null;
  }
}
