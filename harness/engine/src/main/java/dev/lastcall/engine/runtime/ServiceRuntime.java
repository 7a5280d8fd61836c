package dev.lastcall.engine.runtime;

import dev.lastcall.scenario.Scenario;

/**
 * Starts, addresses, signals and stops things. It keeps servers warm between scenarios, and is safe
 * for scenarios that run side by side. Every failure is a {@code SetupException}, and no call waits
 * without a bound.
 */
public interface ServiceRuntime extends AutoCloseable {

  /** "container" or "process". */
  String name();

  /** Refuses a scenario that this runtime cannot honour. Starts nothing. */
  void requireSupport(Scenario scenario);

  /** A place for one run. */
  Stage stage();

  /** Stops everything that this runtime started. */
  @Override
  void close();
}
