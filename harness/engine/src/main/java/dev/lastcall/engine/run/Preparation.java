package dev.lastcall.engine.run;

import dev.lastcall.history.Tolerances;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * What was learned before the load.
 *
 * @param taskTime how long the slowest trial task took to complete once it was accepted
 * @param replicas null if the target has one life at a time
 */
record Preparation(
    long readyNanos,
    Duration taskTime,
    Tolerances tolerances,
    DependencyWatch watch,
    @Nullable ReplicaSet replicas) {}
