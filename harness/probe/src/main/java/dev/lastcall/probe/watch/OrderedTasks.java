package dev.lastcall.probe.watch;

import org.jspecify.annotations.Nullable;

/** Vert.x's ordered work, which waits in a queue that one runner on the worker pool empties. */
final class OrderedTasks {
  /** The runner is no job, or each of its tasks would count twice. */
  static boolean isRunner(Object work) {
    return work.getClass().getName().startsWith("io.vertx.core.impl.TaskQueue$$Lambda");
  }

  /** The executor is the operand that the thread holds. */
  static void executing(@Nullable Object work, Object queue) {
    Context context = Context.current();
    Object executor = context.held;
    context.held = null;
    WatchedPool pool = executor == null ? null : KnownPools.behind(executor);
    if (work != null && pool != null) {
      Offers.enter(Pending.ELSEWHERE, work, queue, WatchedJob.of(work, pool, context));
    }
  }
}
