package dev.lastcall.engine.hold;

import dev.lastcall.history.Hold;
import java.util.Optional;

/** Holds one task at a step. Its calls may block for a moment. */
public interface Holder {
  /**
   * What is held.
   *
   * @param task an index, or {@link dev.lastcall.history.Task#NONE}
   */
  record Catch(int task, String what) {
    static Catch parse(String line) {
      String[] fields = line.split("\t", 2);
      return new Catch(Integer.parseInt(fields[0]), fields[1]);
    }
  }

  /** Begins to look out for a task. */
  void aim();

  Optional<Catch> caught();

  /** Lets go if that is the harness's job, and otherwise does nothing. */
  void release();

  /** Ends the hold as if the task had stood just before its write. Call it after the exit. */
  default void withhold() {
    release();
  }

  /**
   * Corrects a hold that is taken to have lasted until {@link #release} or the exit, by what only
   * the holder knows. Call it after the exit.
   */
  default Hold corrected(Hold assumed) {
    return assumed;
  }
}
