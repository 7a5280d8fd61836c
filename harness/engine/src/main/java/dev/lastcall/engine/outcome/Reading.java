package dev.lastcall.engine.outcome;

import dev.lastcall.scenario.Scenario;
import java.time.Duration;
import java.util.Collections;
import java.util.List;

/** The occasion on which outcomes are read. */
public enum Reading {
  /** The target is under load or stopping, and must not be disturbed. */
  LIVE,
  /** The target has exited. */
  EXITED,
  /** The target is up and the load is over. */
  SETTLING,
  /** The target is up, and this is the last reading. */
  LAST;

  private static final Duration LEAST_LIMIT = Duration.ofSeconds(30);

  /** The longest that a reading through the user's code may take. */
  static Duration limit(Scenario scenario) {
    return Collections.max(List.of(LEAST_LIMIT, scenario.settle()));
  }
}
