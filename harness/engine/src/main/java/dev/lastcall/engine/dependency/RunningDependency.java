package dev.lastcall.engine.dependency;

import dev.lastcall.engine.fault.FaultTarget;
import dev.lastcall.engine.outcome.DependencyObserver;
import dev.lastcall.engine.outcome.Sources;
import dev.lastcall.engine.proxy.ServerLost;
import dev.lastcall.engine.runtime.Address;
import dev.lastcall.engine.runtime.Endpoint;
import java.util.Map;
import java.util.Optional;

/** A dependency that is ready for one run. It is called from several threads. */
public interface RunningDependency extends FaultTarget, AutoCloseable {
  Address address();

  /** The placeholders, without the dependency's name, for a target that reaches it here. */
  default Map<String, String> placeholders(Endpoint at) {
    return Map.of("url", at.url());
  }

  /** Throws {@link ServerLost} if it has died or stopped answering. */
  void requireAlive();

  /** Its outcomes, and whatever else it sees of the run's tasks. */
  default DependencyObserver observer(Sources run) {
    return (wanted, workloads) -> Optional.empty();
  }

  /** Closes the harness's connections. The server belongs to the stage. */
  @Override
  default void close() {}

  static String title(String name) {
    return "Dependency \"" + name + "\"";
  }
}
