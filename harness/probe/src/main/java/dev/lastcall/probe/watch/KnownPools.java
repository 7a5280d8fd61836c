package dev.lastcall.probe.watch;

import static java.util.Objects.requireNonNull;

import dev.lastcall.probe.log.Format;
import java.lang.reflect.Field;
import java.util.Timer;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import org.jspecify.annotations.Nullable;

/** The executors that have been seen, and their lives. */
final class KnownPools {
  private static final int MAX_WRAPPERS = 4;
  private static final WeakIdentityMap<WatchedPool> BY_EXECUTOR = new WeakIdentityMap<>();
  static final WeakIdentityMap<WatchedPool> BY_QUEUE = new WeakIdentityMap<>();

  /** The executor's pool, or null for the machinery that runs virtual threads. */
  static @Nullable WatchedPool of(Object executor) {
    if (executor instanceof Timer timer) {
      return ofTimer(Timers.thread(timer));
    }
    WatchedPool known = BY_EXECUTOR.get(executor);
    if (known != null || runsVirtualThreads(executor)) {
      return known;
    }
    if (executor instanceof ThreadPoolExecutor threads) {
      return watch(threads);
    }
    if (JbossPools.isOne(executor)) {
      return BY_EXECUTOR.putIfAbsent(executor, JbossPools.describe(executor));
    }
    return BY_EXECUTOR.putIfAbsent(
        executor,
        executor instanceof ForkJoinPool forks ? describe(forks) : WatchedPool.threadPerTask());
  }

  /** A timer is known by its thread, which may outlive it. */
  private static WatchedPool ofTimer(Thread thread) {
    WatchedPool pool = BY_EXECUTOR.get(thread);
    if (pool == null) {
      WatchedPool fresh = new WatchedPool("TIMER", WatchedPool.UNBOUNDED).describe(1, 1, "");
      pool = BY_EXECUTOR.putIfAbsent(thread, fresh.nameForNow(thread.getName()));
    }
    return pool;
  }

  /** The pool behind a library's wrappers, such as those in which Quarkus hands out its own. */
  static @Nullable WatchedPool behind(Object outer) {
    Object executor = outer;
    for (int depth = 0; depth < MAX_WRAPPERS; depth++) {
      boolean real = executor instanceof ThreadPoolExecutor || JbossPools.isOne(executor);
      Object inner = real ? null : delegate(executor);
      if (inner == null) {
        break;
      }
      executor = inner;
    }
    return of(executor);
  }

  private static @Nullable Object delegate(Object executor) {
    for (Field field : WorkLayer.instanceFields(executor.getClass())) {
      if (Executor.class.isAssignableFrom(field.getType()) && PrivateField.open(field)) {
        return PrivateField.read(field, executor);
      }
    }
    return null;
  }

  static @Nullable WatchedPool known(Object executor) {
    return BY_EXECUTOR.get(executor);
  }

  static void mark(Object executor, int type) {
    WatchedPool pool = of(executor);
    PoolGroup group = PoolGroup.ALL.get(executor);
    if (group != null) {
      // A scheduler also shuts down the executors that it finds idle.
      if (type == Format.TERMINATED) {
        group.mark(executor, type);
      }
    } else if (pool != null && !pool.kind.equals("COMMON")) {
      pool.mark(type);
    }
  }

  static void closing(Object executor) {
    requireNonNull(of(executor)).close();
  }

  static void resized(Object executor) {
    WatchedPool pool = BY_EXECUTOR.get(executor);
    if (pool != null && PoolGroup.ALL.get(executor) == null) {
      describe((ThreadPoolExecutor) executor, pool);
    }
  }

  /** No job is queued until a pool is published, so the published capacity is read at rest. */
  private static WatchedPool watch(ThreadPoolExecutor executor) {
    PoolGroup group = PoolGroup.ALL.get(executor.getThreadFactory());
    if (group != null) {
      group.join(executor);
      return BY_EXECUTOR.putIfAbsent(executor, group.pool);
    }
    BlockingQueue<Runnable> queue = executor.getQueue();
    String kind = executor instanceof ScheduledThreadPoolExecutor ? "SCHEDULED" : "THREAD_POOL";
    WatchedPool fresh = new WatchedPool(kind, capacity(queue));
    WatchedPool pool = BY_EXECUTOR.putIfAbsent(executor, describe(executor, fresh));
    BY_QUEUE.putIfAbsent(queue, pool);
    return pool;
  }

  private static WatchedPool describe(ThreadPoolExecutor executor, WatchedPool pool) {
    int core = executor.getCorePoolSize();
    int max =
        executor instanceof ScheduledThreadPoolExecutor
            ? Math.max(core, 1)
            : bound(executor.getMaximumPoolSize());
    String policy = Payloads.name(executor.getRejectedExecutionHandler().getClass());
    return pool.describe(core, max, Payloads.simple(policy));
  }

  private static WatchedPool describe(ForkJoinPool executor) {
    String kind = executor == ForkJoinPool.commonPool() ? "COMMON" : "FORK_JOIN";
    int size = executor.getParallelism();
    return new WatchedPool(kind, WatchedPool.UNBOUNDED).describe(size, size, "");
  }

  /** A carrier that waited for the probe's lock could starve the virtual thread due to take it. */
  private static boolean runsVirtualThreads(Object executor) {
    Object factory = executor;
    if (executor instanceof ForkJoinPool forks) {
      factory = forks.getFactory();
    } else if (executor instanceof ThreadPoolExecutor threads) {
      factory = threads.getThreadFactory();
    }
    return factory.getClass().getName().startsWith("java.lang.VirtualThread$");
  }

  static int capacity(BlockingQueue<?> queue) {
    return bound((long) queue.remainingCapacity() + queue.size());
  }

  static int bound(long size) {
    return size >= Integer.MAX_VALUE ? WatchedPool.UNBOUNDED : (int) size;
  }
}
