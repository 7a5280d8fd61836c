package dev.lastcall.indexer;

import java.io.IOException;

/** A way in: it hands tasks to the pool, and tells their sender what became of them. */
public interface Inlet {
  void start() throws IOException;

  /** Takes no more tasks. Those that it has taken can still be answered. */
  void stopTaking();

  /** Sends the last answers and disconnects, within the close window. The pool has stopped. */
  void close() throws InterruptedException;
}
