package dev.lastcall.probe.watch;

import static java.util.Objects.requireNonNull;

import dev.lastcall.probe.log.Format;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The executors of JBoss Threads: Quarkus's worker pool, and the bounded views of one. */
final class JbossPools {
  private static final String EXECUTOR = "org.jboss.threads.EnhancedQueueExecutor";
  private static final String VIEW = "org.jboss.threads.EnhancedViewExecutor";
  private static final PrivateField MAX_COUNT = new PrivateField("maxCount");
  private static final PrivateField QUEUE_LIMIT = new PrivateField("queueLimit");
  private static final PrivateField DELEGATE = new PrivateField("delegate");

  /** Early releases run their tasks where the probe cannot see. */
  private static final ClassValue<Boolean> FOLLOWED =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          try {
            return type.getName().equals(EXECUTOR)
                && WorkLayer.declares(
                    Class.forName(EXECUTOR + "$Task", false, type.getClassLoader()), "handoff");
          } catch (ClassNotFoundException early) {
            return false;
          }
        }
      };

  static boolean isOne(Object executor) {
    return FOLLOWED.get(executor.getClass()) || executor.getClass().getName().equals(VIEW);
  }

  static WatchedPool describe(Object executor) {
    if (executor.getClass().getName().equals(VIEW)) {
      WatchedPool view =
          new WatchedPool("THREAD_POOL", KnownPools.bound(QUEUE_LIMIT.intOf(executor)))
              .describe(0, KnownPools.bound(MAX_COUNT.intOf(executor)), "");
      WatchedPool whole = KnownPools.behind(requireNonNull(DELEGATE.of(executor)));
      return whole == null ? view : whole.share(view);
    }
    return new WatchedPool("THREAD_POOL", size(executor, "getMaximumQueueSize"))
        .describe(size(executor, "getCorePoolSize"), size(executor, "getMaximumPoolSize"), "");
  }

  static void executing(@Nullable Object work, Object executor) {
    if (work != null && isOne(executor) && !OrderedTasks.isRunner(work)) {
      WatchedJob job =
          WatchedJob.of(work, requireNonNull(KnownPools.of(executor)), Context.current());
      Offers.enter(Pending.ELSEWHERE, work, executor, job);
    }
  }

  static void running(Object task) {
    Runs.enterElsewhere(DELEGATE.of(task), task);
  }

  static void mark(Object executor, int type) {
    if (isOne(executor)) {
      KnownPools.mark(executor, type);
    }
  }

  /** A task is unwrapped when it is rejected, and for the list that shutdownNow() returns. */
  static void unwrapped(Object task) {
    Object work = DELEGATE.of(task);
    if (work != null && Context.top(Frame.Kind.OFFER) == null) {
      Removals.leave(Pending.ELSEWHERE.takeOldest(work, null), Format.DRAINED);
    }
  }

  static void viewDrained(@Nullable Object works) {
    if (works instanceof List<?> all) {
      for (Object work : all) {
        Removals.leave(Pending.ELSEWHERE.takeOldest(work, null), Format.DRAINED);
      }
    }
  }

  private static int size(Object executor, String getter) {
    try {
      return KnownPools.bound((Integer) executor.getClass().getMethod(getter).invoke(executor));
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }
}
