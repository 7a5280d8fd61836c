package dev.lastcall.engine.load;

import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicIntegerArray;

/**
 * Spreads open requests over small connection pools. Jetty searches a pool from its start for every
 * request, so with one pool a slow target would make each request cost more than the last.
 */
final class Lanes {
  static final int NONE = -1;
  private static final int WIDTH = 64;

  private final Semaphore free = new Semaphore(TargetClient.CONNECTIONS);
  private final AtomicIntegerArray open = new AtomicIntegerArray(TargetClient.CONNECTIONS / WIDTH);

  /** A place in the first lane with room, or {@link #NONE} if none came in time. For one thread. */
  int take(long micros) throws InterruptedException {
    if (!free.tryAcquire(micros, TimeUnit.MICROSECONDS)) {
      return NONE;
    }
    int lane = 0;
    while (open.get(lane) == WIDTH) {
      lane++;
    }
    open.incrementAndGet(lane);
    return lane;
  }

  void giveBack(int lane) {
    open.decrementAndGet(lane);
    free.release();
  }

  /** Returns once every place has been given back. */
  void awaitEmpty(long micros) throws InterruptedException {
    if (!free.tryAcquire(TargetClient.CONNECTIONS, micros, TimeUnit.MICROSECONDS)) {
      throw TargetClient.stuck();
    }
    free.release(TargetClient.CONNECTIONS);
  }
}
