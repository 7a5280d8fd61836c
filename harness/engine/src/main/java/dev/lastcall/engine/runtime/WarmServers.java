package dev.lastcall.engine.runtime;

import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;
import java.util.function.Predicate;

/** For runtimes: idle servers, each leased to one stage at a time. */
public final class WarmServers<T> {
  private final Map<Object, Queue<Warm<T>>> idle = new ConcurrentHashMap<>();
  private final Resources owner;

  private record Warm<T>(T server, Resources own) {}

  /** The servers stop when the owner closes. */
  public WarmServers(Resources owner) {
    this.owner = owner;
  }

  /**
   * A usable server with this key, else a new one. It comes back when the stage closes. One that is
   * found unusable is stopped.
   */
  public T lease(Object key, Predicate<T> usable, Function<Resources, T> start, Resources stage) {
    Queue<Warm<T>> servers = idle.computeIfAbsent(key, any -> new ConcurrentLinkedQueue<>());
    Warm<T> warm = servers.poll();
    while (warm != null && !usable.test(warm.server)) {
      warm.own.close();
      warm = servers.poll();
    }
    if (warm == null) {
      Resources own = owner.part();
      warm = new Warm<>(start.apply(own), own);
    }
    return stage.add(warm, servers::add).server;
  }
}
