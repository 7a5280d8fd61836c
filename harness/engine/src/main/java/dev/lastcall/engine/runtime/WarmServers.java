package dev.lastcall.engine.runtime;

import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;
import java.util.function.Predicate;

/** For runtimes: servers of one kind, each leased to one stage at a time. */
public final class WarmServers<T> {
  private final Map<String, Queue<T>> idle = new ConcurrentHashMap<>();
  private final Function<String, T> start;
  private final Predicate<T> alive;

  /** Takes how to start a server of a variant, such as an image, and how to tell that it runs. */
  public WarmServers(Function<String, T> start, Predicate<T> alive) {
    this.start = start;
    this.alive = alive;
  }

  /** A live server, which comes back when the stage's resources close. */
  public T lease(String variant, Resources stage) {
    Queue<T> servers = idle.computeIfAbsent(variant, key -> new ConcurrentLinkedQueue<>());
    T server = servers.poll();
    while (server != null && !alive.test(server)) {
      server = servers.poll();
    }
    return stage.add(server != null ? server : start.apply(variant), servers::add);
  }
}
