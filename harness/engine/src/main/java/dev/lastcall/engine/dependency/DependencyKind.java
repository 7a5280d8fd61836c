package dev.lastcall.engine.dependency;

import dev.lastcall.files.keys.KindKeys;
import dev.lastcall.scenario.Dependency;
import java.util.List;
import java.util.function.Function;

/**
 * Starts the dependencies of one kind. A kind is listed as a service of this type and, for its
 * keys, of {@link KindKeys}.
 *
 * @param <D> the record in which a scenario states one
 */
public interface DependencyKind<D extends Record & Dependency> extends KindKeys {
  Class<D> type();

  @Override
  default List<Class<? extends Record>> kinds() {
    return List.of(type());
  }

  /**
   * Reads the dependency's files, so that a bad one is refused before any server starts. The result
   * leases a server, resets it and announces it, while the other dependencies do the same.
   */
  Function<DependencyStart, RunningDependency> prepare(D dependency);
}
