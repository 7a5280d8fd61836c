package dev.lastcall.indexer;

import java.util.TreeSet;

/** How far one partition may be committed, while its records finish in any order. */
public final class PartitionOffsets {
  private final TreeSet<Long> unfinished = new TreeSet<>();
  private long next;
  private volatile boolean owned = true;

  synchronized void taken(long offset) {
    unfinished.add(offset);
    next = offset + 1;
  }

  public synchronized void finished(long offset) {
    unfinished.remove(offset);
  }

  /** Where another consumer must start: every record before this one has finished. */
  synchronized long committable() {
    return unfinished.isEmpty() ? next : unfinished.first();
  }

  synchronized boolean isBusy() {
    return !unfinished.isEmpty();
  }

  /** From now on the records that have not started are the next owner's. */
  void release() {
    owned = false;
  }

  boolean isOwned() {
    return owned;
  }
}
