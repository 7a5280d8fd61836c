package dev.lastcall.engine.dependency;

import dev.lastcall.scenario.Dependency;
import java.util.function.Function;

/**
 * Starts the dependencies of one kind. Kinds are found as services.
 *
 * @param <D> the record in which a scenario states one
 */
public interface DependencyKind<D extends Dependency> {
  Class<D> type();

  /**
   * Reads the dependency's files, so that a bad one is refused before any server starts. The result
   * leases a server, resets it and announces it, while the other dependencies do the same.
   */
  Function<DependencyStart, RunningDependency> prepare(D dependency);
}
