package dev.lastcall.thumbnails;

import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** Builds pools with every limit spelled out. */
public final class Pools {
  private Pools() {}

  /** A pool that grows past its core only when the queue is full, and then turns to the handler. */
  public static ThreadPoolExecutor bounded(
      String name, int core, int max, int queue, RejectedExecutionHandler whenFull) {
    return new ThreadPoolExecutor(
        core, max, 60, TimeUnit.SECONDS, new ArrayBlockingQueue<>(queue), named(name), whenFull);
  }

  /** Threads called NAME-1, NAME-2 and so on. */
  public static ThreadFactory named(String name) {
    AtomicInteger count = new AtomicInteger();
    return work -> new Thread(work, name + "-" + count.incrementAndGet());
  }
}
