package dev.lastcall.engine.fault;

import java.util.List;

/** What a dependency does for the faults on it. */
public interface FaultTarget {
  /** Finds out whether these faults, which slow its route, met traffic. There may be none. */
  Witness witness(List<Injection> slowing);

  /** Injects the faults that the scenario's {@code Dependency} says its server can make. */
  default Injector injector(List<Injection> injections) {
    throw new UnsupportedOperationException(getClass() + " makes no faults of its own");
  }
}
