package dev.lastcall.engine.runtime;

import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** For runtimes: idle servers, each leased to one stage at a time. */
public final class WarmServers<T> {
  private final Map<Object, Queue<T>> idle = new ConcurrentHashMap<>();

  /** A live server with this key, else a new one. It comes back when the stage closes. */
  public T lease(Object key, Predicate<T> alive, Supplier<T> start, Resources stage) {
    Queue<T> servers = idle.computeIfAbsent(key, any -> new ConcurrentLinkedQueue<>());
    T server = servers.poll();
    while (server != null && !alive.test(server)) {
      server = servers.poll();
    }
    return stage.add(server != null ? server : start.get(), servers::add);
  }
}
