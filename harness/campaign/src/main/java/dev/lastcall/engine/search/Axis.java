package dev.lastcall.engine.search;

import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.Words;

/** One quantity of a scenario that a search varies. */
public sealed interface Axis permits RateAxis, LatencyAxis, GraceAxis {

  /** The scenario's own value. */
  double start();

  /** The smallest difference that is worth a run. Every value tried is a multiple of it. */
  double grain();

  /** Whether a larger value is harder on the target. */
  default boolean largerIsHarder() {
    return true;
  }

  Scenario at(double value);

  /** A value with its unit, such as "120/s". */
  default String show(double value) {
    return Words.time(Math.round(value * 1000));
  }
}
