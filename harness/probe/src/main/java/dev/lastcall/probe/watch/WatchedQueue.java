package dev.lastcall.probe.watch;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import org.jspecify.annotations.Nullable;

/** A blocking queue that a task has used. Its first put by a task decides whether it is a pool. */
final class WatchedQueue {
  /** Code that makes a queue for each request must not make a pool for each. */
  private static final int POOLS_PER_SITE = 32;

  private static final WeakIdentityMap<WatchedQueue> ALL = new WeakIdentityMap<>();
  private static final Map<String, List<WatchedPool>> BY_SITE = new HashMap<>();

  /** The items that tasks took before any put one, and the frames that found it empty. */
  private final WeakIdentityMap<Boolean> borrowed = new WeakIdentityMap<>();

  private volatile boolean decided;
  private volatile @Nullable WatchedPool pool;

  private WatchedQueue() {}

  /** The queue's pool, or null if no task has handed work over through it. */
  static @Nullable WatchedPool poolOf(Object queue) {
    WatchedQueue known = ALL.isEmpty() ? null : ALL.get(queue);
    return known == null ? null : known.pool;
  }

  static WatchedQueue of(Object queue) {
    WatchedQueue known = ALL.get(queue);
    return known != null ? known : ALL.putIfAbsent(queue, new WatchedQueue());
  }

  void asked(Frame asker, @Nullable Object item) {
    if (!decided) {
      borrowed.putIfAbsent(item == null ? asker : item, true);
    }
  }

  /** The pool for a task's item. A queue to which a task gives back what it took only lends. */
  @Nullable WatchedPool poolFor(Object item, @Nullable Frame giver, BlockingQueue<?> queue) {
    if (!decided) {
      boolean lends = borrowed.get(item) != null || (giver != null && borrowed.get(giver) != null);
      String site = lends || KnownPools.BY_QUEUE.get(queue) != null ? null : applicationSite();
      int capacity = site == null ? 0 : KnownPools.capacity(queue);
      synchronized (BY_SITE) {
        if (!decided) {
          pool = site == null ? null : poolAt(site, capacity, queue.getClass());
          decided = true;
        }
      }
    }
    return pool;
  }

  private static WatchedPool poolAt(String site, int capacity, Class<?> type) {
    BY_SITE.putIfAbsent(site, new ArrayList<>());
    List<WatchedPool> pools = requireNonNull(BY_SITE.get(site));
    if (pools.size() <= POOLS_PER_SITE) {
      boolean shared = pools.size() == POOLS_PER_SITE;
      WatchedPool pool = new WatchedPool("QUEUE", shared ? WatchedPool.UNBOUNDED : capacity);
      String filler = Payloads.simple(site.substring(0, site.indexOf(' ')));
      pool.describe(0, WatchedPool.UNBOUNDED, "")
          .nameForNow(Payloads.simple(type.getName()) + (filler.isEmpty() ? "" : " in " + filler));
      pools.add(pool);
    }
    return pools.get(pools.size() - 1);
  }

  /** The class and line that put the item, or null if a library did so for itself. */
  private static @Nullable String applicationSite() {
    for (StackTraceElement frame : new Throwable().getStackTrace()) {
      String type = frame.getClassName();
      Packages.Standing standing = Packages.standing(type);
      if (standing == Packages.Standing.APPLICATION) {
        return type + " " + frame.getLineNumber();
      }
      // Of the code that passes work on, only the JDK's calls a method reference such as add.
      if (standing != Packages.Standing.WRAPPER
          || type.startsWith("java.util.concurrent.ExecutorCompletionService")
          || !(type.startsWith("java.") || type.startsWith("dev.lastcall.probe."))) {
        return null;
      }
    }
    return " ";
  }
}
