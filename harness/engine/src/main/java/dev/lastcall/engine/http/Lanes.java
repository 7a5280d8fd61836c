package dev.lastcall.engine.http;

import dev.lastcall.engine.load.Driver;
import java.util.concurrent.atomic.AtomicIntegerArray;

/**
 * Spreads open requests over small connection pools. Jetty searches a pool from its start for every
 * request, so with one pool a slow target would make each request cost more than the last.
 */
final class Lanes {
  static final int WIDTH = 64;

  private final AtomicIntegerArray open = new AtomicIntegerArray(Driver.MOST_OPEN / WIDTH);

  /** A place in the first lane with room. For one thread. */
  int take() {
    int lane = 0;
    while (open.get(lane) == WIDTH) {
      lane++;
    }
    open.incrementAndGet(lane);
    return lane;
  }

  void giveBack(int lane) {
    open.decrementAndGet(lane);
  }
}
