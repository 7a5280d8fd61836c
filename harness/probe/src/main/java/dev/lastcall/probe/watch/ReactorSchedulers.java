package dev.lastcall.probe.watch;

import static java.util.Objects.requireNonNull;

import dev.lastcall.probe.log.Format;

/** Reactor's schedulers, which run each of their threads as a JDK executor of its own. */
final class ReactorSchedulers {
  private static final String PACKAGE = "reactor.core.scheduler.";
  private static final PrivateField FACTORY = new PrivateField("factory");
  private static final PrivateField MAX_THREADS = new PrivateField("maxThreads");
  private static final PrivateField MAX_QUEUED = new PrivateField("maxTaskQueuedPerThread");
  private static final PrivateField PARALLELISM = new PrivateField("n");

  static void made(Object scheduler) {
    Object factory = requireNonNull(FACTORY.of(scheduler));
    // Any other factory may serve other executors too.
    if (!factory.getClass().getName().startsWith(PACKAGE)) {
      return;
    }
    PoolGroup group =
        switch (scheduler.getClass().getSimpleName()) {
          case "BoundedElasticScheduler" ->
              new PoolGroup(
                  "THREAD_POOL", MAX_THREADS.intOf(scheduler), MAX_QUEUED.intOf(scheduler));
          case "ParallelScheduler" ->
              new PoolGroup("THREAD_POOL", PARALLELISM.intOf(scheduler), Integer.MAX_VALUE);
          default -> new PoolGroup("THREAD_POOL", 1, Integer.MAX_VALUE);
        };
    PoolGroup.ALL.putIfAbsent(scheduler, PoolGroup.ALL.putIfAbsent(factory, group));
  }

  static void disposing(Object scheduler, int type) {
    PoolGroup group = PoolGroup.ALL.get(scheduler);
    if (group != null) {
      group.mark(scheduler, type);
    }
  }

  /** A full boundedElastic throws before its executor is offered the work. */
  static void checkedRoom(Object executor, boolean threw) {
    Context context = Context.current();
    Object work = context.held;
    context.held = null;
    if (threw && work != null) {
      WatchedJob.of(work, requireNonNull(KnownPools.of(executor)), context).leave(Format.REFUSED);
    }
  }
}
