package dev.lastcall.probe.watch;

import dev.lastcall.probe.log.Format;
import org.jspecify.annotations.Nullable;

/** One thing that a thread is in the middle of. It lasts no longer than the call that made it. */
final class Frame {
  enum Kind {
    /** Handling a request. */
    REQUEST,
    /** Giving work to a pool with a queue. */
    OFFER,
    /** Giving work to an executor that starts a thread for it. */
    SPAWN,
    /** Running a job or a periodic task. */
    RUN
  }

  final Kind kind;

  /** The object whose method ends this frame. */
  final Object owner;

  /** The request or the runnable. */
  final @Nullable Object work;

  /** The task that work submitted from here belongs to. */
  final int task;

  final @Nullable WatchedJob job;
  @Nullable Frame parent;
  @Nullable WatchedSchedule schedule;

  /** Where the offered job waits, until the offer is settled. */
  @Nullable Line line;

  /** Whether the job to spawn has been passed further in. */
  boolean settled;

  Frame(Kind kind, Object owner, @Nullable Object work, int task, @Nullable WatchedJob job) {
    this.kind = kind;
    this.owner = owner;
    this.work = work;
    this.task = task;
    this.job = job;
  }

  static Frame running(Object owner, @Nullable Object work, @Nullable WatchedJob job) {
    return new Frame(Kind.RUN, owner, work, job == null ? Format.NO_TASK : job.carried, job);
  }
}
