package dev.lastcall.probe.watch;

import static dev.lastcall.probe.log.EventLog.LOG;

import dev.lastcall.probe.log.Format;
import java.util.HashMap;
import java.util.Map;

/**
 * Writes when each message was handed to the target. Of one that comes again and again, only the
 * latest is written: at each of the sampler's ticks, and before each job of its task.
 */
final class Receipts {
  private static final long WRITTEN = Long.MIN_VALUE;

  /** The tasks that came since the last tick, each with the time that is held back, if any. */
  private static final Map<Integer, Long> RECENT = new HashMap<>();

  private static volatile boolean any;

  /** Whether a task has come as a message. Until then, nothing is spent on looking for one. */
  static boolean any() {
    return any;
  }

  static void add(int task) {
    any = true;
    synchronized (LOG) {
      if (RECENT.putIfAbsent(task, WRITTEN) == null) {
        LOG.write(Format.DELIVERED, task);
      } else {
        RECENT.put(task, System.nanoTime());
      }
    }
  }

  /** Says whether one was held back. The caller holds the log's monitor. */
  static boolean writeHeldBack(int task) {
    Long time = RECENT.isEmpty() ? null : RECENT.get(task);
    if (time == null || time == WRITTEN) {
      return false;
    }
    long ago = (System.nanoTime() - time) / 1000;
    LOG.write(Format.DELIVERED, task, (int) Math.min(ago, Integer.MAX_VALUE));
    RECENT.put(task, WRITTEN);
    return true;
  }

  static void tick() {
    if (any) {
      synchronized (LOG) {
        for (var tasks = RECENT.keySet().iterator(); tasks.hasNext(); ) {
          if (!writeHeldBack(tasks.next())) {
            tasks.remove();
          }
        }
        LOG.write(Format.ALIVE, 0);
      }
    }
  }
}
