package dev.lastcall.engine.runtime;

import java.util.List;
import java.util.Optional;

/** Makes a runtime known to the engine, through {@link java.util.ServiceLoader}. */
public interface RuntimeProvider {

  /** The runtime's name. */
  String name();

  /** Why the runtime cannot be used on this machine, or empty if it can. */
  Optional<String> unavailable();

  /** What the runtime needs and what it finds here, a line each. Starts nothing. */
  List<String> diagnose();

  ServiceRuntime open();
}
