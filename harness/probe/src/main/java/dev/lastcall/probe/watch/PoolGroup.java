package dev.lastcall.probe.watch;

import dev.lastcall.probe.log.Format;

/** Executors of one thread each that the application knows as one pool. */
final class PoolGroup {
  /** By member, by the library's own object for the whole, and by Reactor's thread factory. */
  static final WeakIdentityMap<PoolGroup> ALL = new WeakIdentityMap<>();

  final WatchedPool pool;
  private final WeakIdentityMap<Boolean> live = new WeakIdentityMap<>();

  PoolGroup(String kind, int threads, long queueOfEach) {
    long queue = threads * queueOfEach;
    int max = KnownPools.bound(threads);
    pool = new WatchedPool(kind, KnownPools.bound(queue)).describe(Math.max(max, 0), max, "");
  }

  void join(Object member) {
    live.putIfAbsent(member, true);
    ALL.putIfAbsent(member, this);
  }

  /** Marks the whole as shut down, or one member as terminated. */
  void mark(Object subject, int type) {
    if (type == Format.TERMINATED) {
      live.remove(subject);
    } else {
      pool.mark(type);
    }
    if (pool.isClosed() && live.isEmpty()) {
      pool.mark(Format.TERMINATED);
    }
  }
}
