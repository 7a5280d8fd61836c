package dev.lastcall.engine.outcome;

import dev.lastcall.engine.clock.RunClock;
import dev.lastcall.history.Call;
import dev.lastcall.history.Sighting;
import dev.lastcall.scenario.Outcomes;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What one dependency shows of the tasks. Only {@link #drain} is called beside the other methods.
 */
public interface DependencyObserver {
  /** Opens a source for the workloads that share it, if this dependency holds it. */
  Optional<Source> open(Outcomes.Source wanted, Set<Integer> workloads);

  /** Called before each reading of the sources. */
  default void read(Reading reading) {}

  /** Called on a fixed beat, for a server whose record must not pile up between readings. */
  default void drain() {}

  /** What the tasks were waiting for when the target exited. */
  default Stream<Sighting> atExit(long exitNanos, RunClock clock) {
    return Stream.empty();
  }

  /**
   * The calls that a replica left open at its exit. The next reading hands them to their source.
   *
   * @param its whether that replica made a call, which the dependency cannot tell
   */
  default List<OpenCall> abandoned(long exitNanos, Predicate<OpenCall> its) {
    return List.of();
  }

  /** What else it saw of the tasks, given those that have finished. */
  default Stream<Sighting> sightings(BitSet finished, RunClock clock, long now) {
    return Stream.empty();
  }

  /** The calls made for the first so many tasks, if they should have passed a header on. */
  default Stream<Call> calls(int tasks, RunClock clock) {
    return Stream.empty();
  }
}
