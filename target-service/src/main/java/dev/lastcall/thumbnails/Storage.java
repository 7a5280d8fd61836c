package dev.lastcall.thumbnails;

import java.io.IOException;

/** Where finished pictures go. */
@FunctionalInterface
public interface Storage {
  /** Uploads the task's picture under its id, so that a second upload changes nothing. */
  void put(Task task) throws IOException, InterruptedException;

  /** Called once, when no task needs it any more. */
  default void close() {}
}
