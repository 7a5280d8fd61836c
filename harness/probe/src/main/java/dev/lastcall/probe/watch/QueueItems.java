package dev.lastcall.probe.watch;

import static java.util.Objects.requireNonNull;

import dev.lastcall.probe.log.Format;
import java.util.Collection;
import java.util.concurrent.BlockingQueue;
import org.jspecify.annotations.Nullable;

/** Follows an item from the task that puts it into a blocking queue to the thread that takes it. */
final class QueueItems {
  static void putting(@Nullable Object item, Object queue) {
    Context context = Context.ofGiver();
    Frame giver = context == null ? null : context.top;
    // Within an offer, the queue is an executor's.
    if (item == null || context == null || (giver != null && giver.kind == Frame.Kind.OFFER)) {
      return;
    }
    int task = context.taskOf(item);
    WatchedPool pool =
        task == Format.NO_TASK
            ? null
            : WatchedQueue.of(queue).poolFor(item, giver, (BlockingQueue<?>) queue);
    if (pool != null) {
      Offers.enter(Pending.ITEMS, item, queue, new WatchedJob(item, pool, context, task));
    }
  }

  /** A batch often begins with a take() that waits, and gets the rest from drainTo(). */
  static void asking(Object queue, boolean forAll) {
    WatchedPool pool = WatchedQueue.poolOf(queue);
    for (Frame frame = pool == null ? null : Context.top(); frame != null; frame = frame.parent) {
      Frame.Item last = frame.items;
      if (forAll && last != null && last.job().pool == pool && !last.drained()) {
        frame.items = new Frame.Item(last.job(), last.task(), true, last.earlier());
      } else {
        frame.endItems(pool);
      }
    }
  }

  static void taken(@Nullable Object item, Object queue, boolean drained) {
    WatchedPool pool = WatchedQueue.poolOf(queue);
    if (pool == null) {
      Frame asker = Context.top();
      if (holdsTask(asker)) {
        WatchedQueue.of(queue).asked(requireNonNull(asker), item);
      }
      return;
    }
    WatchedJob job = item == null ? null : Pending.ITEMS.takeOldest(item, pool);
    if (job != null) {
      run(job, drained);
    }
  }

  /** The queue removes an item that is equal to the argument, which may be another object. */
  static void picking(@Nullable Object like, Object queue) {
    if (like == null || WatchedQueue.poolOf(queue) == null) {
      return;
    }
    Context context = Context.current();
    context.held = null;
    for (Object item : (Collection<?>) queue) {
      if (like.equals(item)) {
        context.held = item;
        return;
      }
    }
  }

  static void picked(Object queue) {
    if (WatchedQueue.poolOf(queue) != null) {
      Context context = Context.current();
      asking(queue, false);
      taken(context.held, queue, false);
      context.held = null;
    }
  }

  static void clearing(Object queue) {
    WatchedPool pool = WatchedQueue.poolOf(queue);
    if (pool == null) {
      return;
    }
    for (Object item : ((Collection<?>) queue).toArray()) {
      Removals.leave(Pending.ITEMS.takeNewest(item, pool), Format.CANCELLED);
    }
  }

  private static void run(WatchedJob job, boolean drained) {
    Context context = Context.current();
    Frame frame = context.top;
    while (frame != null && frame.kind != Frame.Kind.RUN && frame.kind != Frame.Kind.REQUEST) {
      frame = frame.parent;
    }
    if (frame == null && context.top != null) {
      // A rejection handler took it, on a thread that has nothing whose end could end the item.
      job.leave(Format.CANCELLED);
      return;
    }
    if (frame == null) {
      frame = Frame.running(context.thread, null, null);
      context.push(frame);
    }
    if (frame.kind == Frame.Kind.RUN) {
      job.pool.name(context.thread.getName());
    }
    job.startOn(frame.job);
    Frame.Item last = frame.items;
    boolean mixed = last != null && last.job().pool == job.pool && last.task() != job.task;
    frame.items = new Frame.Item(job, mixed ? Format.NO_TASK : job.task, drained, last);
  }

  private static boolean holdsTask(@Nullable Frame frame) {
    return frame != null && frame.kind != Frame.Kind.OFFER && frame.task() != Format.NO_TASK;
  }
}
