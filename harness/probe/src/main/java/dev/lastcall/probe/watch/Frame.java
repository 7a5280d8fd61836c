package dev.lastcall.probe.watch;

import dev.lastcall.probe.log.Format;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One thing that a thread is in the middle of. It lasts no longer than the call that made it. */
final class Frame {
  enum Kind {
    /** Handling a request. */
    REQUEST,
    /** Giving work to a pool with a queue, or an item to a queue. */
    OFFER,
    /** Giving work to an executor that starts a thread for it. */
    SPAWN,
    /** Running a job or a periodic task, or items on a thread that runs nothing else. */
    RUN
  }

  /**
   * An item that the thread took from a queue and still works on.
   *
   * @param task the task that it passes on, which is none for a batch of several tasks' items
   */
  record Item(WatchedJob job, int task, boolean drained, @Nullable Item earlier) {}

  final Kind kind;

  /** The object whose method ends this frame. */
  final Object owner;

  /** The request or the runnable. */
  final @Nullable Object work;

  /** The task of the request or the job. */
  final int ownTask;

  final @Nullable WatchedJob job;
  @Nullable Frame parent;
  @Nullable WatchedSchedule schedule;

  /** Where the offered job waits, until the offer is settled. */
  @Nullable JobLine line;

  /** What that line belongs to. */
  Pending pending = Pending.QUEUED;

  /** Whether the job to spawn has been passed further in. */
  boolean settled;

  /** The latest item. Only the frame's thread writes this. */
  volatile @Nullable Item items;

  /** When a request is next sampled. Only the sampler uses this. */
  Sampler.@Nullable Plan sampling;

  Frame(Kind kind, Object owner, @Nullable Object work, int task, @Nullable WatchedJob job) {
    this.kind = kind;
    this.owner = owner;
    this.work = work;
    this.ownTask = task;
    this.job = job;
  }

  /** Gives an offer its line. */
  Frame in(Pending pending, @Nullable JobLine line) {
    this.pending = pending;
    this.line = line;
    return this;
  }

  /** The task that work submitted from here belongs to. A trial task gives way to an item's. */
  int task() {
    Item item = items;
    return item == null || (ownTask != Format.NO_TASK && ownTask < Format.FIRST_TRIAL)
        ? ownTask
        : item.task;
  }

  boolean servesRequest() {
    return kind == Kind.REQUEST
        || (job != null && (kind == Kind.RUN ? job.servesRequest() : job.byMessage));
  }

  /** Ends the items and the job, after giving them what was thrown. */
  void end(int type, @Nullable Throwable thrown) {
    Failures.record(this, thrown);
    endItems(null);
    if (job != null) {
      job.end(type);
    }
  }

  /** Ends the items that came from this queue, or from any if that is null. */
  void endItems(@Nullable WatchedPool queue) {
    if (items == null) {
      return;
    }
    List<Item> kept = new ArrayList<>();
    for (Item item = items; item != null; item = item.earlier) {
      if (queue == null || item.job.pool == queue) {
        item.job.end(Format.ENDED);
      } else {
        kept.add(item);
      }
    }
    Item rest = null;
    for (int i = kept.size() - 1; i >= 0; i--) {
      Item item = kept.get(i);
      rest = new Item(item.job, item.task, item.drained, rest);
    }
    items = rest;
  }

  /** Giving work away. What a rejection handler does meanwhile is for the work's own task. */
  static Frame giving(
      Kind kind, Object owner, @Nullable Object work, Context giver, @Nullable WatchedJob job) {
    int task = job != null && job.byMessage ? job.carried : giver.task();
    return new Frame(kind, owner, work, task, job);
  }

  static Frame running(Object owner, @Nullable Object work, @Nullable WatchedJob job) {
    return new Frame(Kind.RUN, owner, work, job == null ? Format.NO_TASK : job.carried, job);
  }
}
