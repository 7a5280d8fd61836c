package dev.lastcall.engine.fault;

import java.util.List;

/** Injects the faults of one dependency, in its server or on its route. */
public interface Injector {
  /** Does the slow part of the next change. Running the result makes it, in few quick calls. */
  Runnable ready(FaultChange change);

  /** Those who find out which of the faults met traffic. */
  List<Witness> witnesses();
}
