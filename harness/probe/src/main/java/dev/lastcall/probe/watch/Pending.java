package dev.lastcall.probe.watch;

import org.jspecify.annotations.Nullable;

/**
 * The jobs that wait, by runnable. A wrapper would be simpler, but the target would see it in its
 * queue, its hooks and its rejection handler. One runnable may wait many times, so each has a line.
 */
final class Pending {
  static final Pending QUEUED = new Pending();
  static final Pending FORKED = new Pending();
  static final Pending ITEMS = new Pending();

  /** In a library's executor that has a queue of its own. */
  static final Pending ELSEWHERE = new Pending();

  private final WeakIdentityMap<JobLine> lines = new WeakIdentityMap<>();

  boolean isEmpty() {
    return lines.isEmpty();
  }

  /** Begins an offer, which the caller must settle in the line that is returned. */
  JobLine offer(Object work, WatchedJob job) {
    while (true) {
      JobLine line = lines.putIfAbsent(work, new JobLine());
      if (line.offer(job)) {
        return line;
      }
      lines.remove(work, line);
    }
  }

  /** Takes the runnable's oldest job in this pool, or in any pool if that is null. */
  @Nullable WatchedJob takeOldest(Object work, @Nullable WatchedPool pool) {
    return take(work, pool, true);
  }

  @Nullable WatchedJob takeNewest(Object work, WatchedPool pool) {
    return take(work, pool, false);
  }

  /** Forgets a line that has emptied. */
  void tidy(Object work, JobLine line) {
    if (line.isClosed()) {
      lines.remove(work, line);
    }
  }

  private @Nullable WatchedJob take(Object work, @Nullable WatchedPool pool, boolean oldest) {
    JobLine line = lines.get(work);
    if (line == null) {
      return null;
    }
    WatchedJob job = line.take(pool, oldest);
    tidy(work, line);
    return job;
  }
}
