package dev.lastcall.engine.run;

import dev.lastcall.history.Tolerances;
import java.time.Duration;

/**
 * What was learned before the load.
 *
 * @param taskTime how long the slowest trial task took to complete once it was accepted
 */
record Preparation(
    long readyNanos, Duration taskTime, Tolerances tolerances, DependencyWatch watch) {}
