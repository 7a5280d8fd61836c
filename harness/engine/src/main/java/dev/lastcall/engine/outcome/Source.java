package dev.lastcall.engine.outcome;

import dev.lastcall.scenario.Outcomes;
import java.util.function.Consumer;

/** One place where outcomes are read. */
interface Source extends AutoCloseable {

  /** Whether each reading gives all rows so far, rather than only the new ones. */
  boolean cumulative();

  /** How long a row may take to show here after the target wrote it, in microseconds. */
  default long lag() {
    return 0;
  }

  /**
   * Hands over rows.
   *
   * @return whether the reading was complete
   * @throws SetupException if the source cannot be read
   */
  boolean read(Reading reading, Consumer<Outcomes.Row> sink) throws InterruptedException;

  /** The scenario key that sets this source, and what to check about it. */
  String advice();

  @Override
  default void close() {}
}
