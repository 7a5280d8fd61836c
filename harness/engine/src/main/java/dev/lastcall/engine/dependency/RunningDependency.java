package dev.lastcall.engine.dependency;

import dev.lastcall.engine.dependency.sql.SqlScript;
import dev.lastcall.engine.fault.FaultTarget;
import dev.lastcall.engine.outcome.DependencyObserver;
import dev.lastcall.engine.outcome.Sources;
import dev.lastcall.engine.proxy.ServerLost;
import java.security.cert.Certificate;
import java.util.List;
import java.util.Optional;

/** A dependency that is ready for one run. It is called from several threads. */
public interface RunningDependency extends FaultTarget, AutoCloseable {
  /** Throws {@link ServerLost} if it has died or stopped answering. */
  void requireAlive();

  /** Its outcomes, and whatever else it sees of the run's tasks. */
  default DependencyObserver observer(Sources run) {
    return (wanted, workloads) -> Optional.empty();
  }

  /**
   * Runs scripts on a dependency that takes SQL, past any fault. A statement that fails is a set-up
   * error with its file, its line and the server's message.
   */
  default void run(List<SqlScript> scripts) {
    throw new UnsupportedOperationException(getClass() + " takes no SQL");
  }

  /** The certificate that it shows the target, if it speaks TLS. */
  default Optional<Certificate> certificate() {
    return Optional.empty();
  }

  /** What to check about it when the target does not start or its trial task fails. */
  default Optional<String> advice() {
    return Optional.empty();
  }

  /** Closes the harness's connections. The server belongs to the stage. */
  @Override
  default void close() {}

  static String title(String name) {
    return "Dependency \"" + name + "\"";
  }
}
