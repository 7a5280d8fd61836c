package dev.lastcall.engine.outcome;

import dev.lastcall.history.Sight;
import java.util.function.Consumer;

/** One place where outcomes are read. */
public interface Source extends AutoCloseable {

  /** Whether each reading gives all rows so far, rather than only the new ones. */
  default boolean cumulative() {
    return !sight().timed() && sight().kind() != Sight.Kind.STATUS;
  }

  /** What it can show. */
  Sight sight();

  /**
   * Hands over what it holds.
   *
   * @return whether the reading was complete
   * @throws SetupException if the source cannot be read
   */
  boolean read(Reading reading, Consumer<Match> sink) throws InterruptedException;

  /** Whether it needs one more trial task to learn how to read ids. */
  default boolean needsAnotherTrial() {
    return false;
  }

  /** What to check about the key that sets this source. */
  String advice();

  @Override
  default void close() {}
}
