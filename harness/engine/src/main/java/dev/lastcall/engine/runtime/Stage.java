package dev.lastcall.engine.runtime;

import dev.lastcall.scenario.Dependency;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Target;

/**
 * The servers and the target of one run. No other open stage has a server that this one has leased.
 * It may be warm, with an earlier run's data, which is for the engine to reset. Servers may be
 * leased from several threads at once.
 */
public interface Stage extends AutoCloseable {

  /** A server that is ready for use. */
  Lease lease(ServerSpec spec, Reach reach);

  /**
   * The inside address of a server that is yet to start, so that any server's environment can hold
   * it, its own included. A proxy can take it as its upstream at once.
   */
  Reservation reserve(int port, Reach reach);

  /** A new server at a reserved address, ready for use. It is never kept warm. */
  Lease lease(ServerSpec spec, Reservation reservation);

  /** Makes the caller's container reachable until the stage closes. */
  Address attach(Dependency.Running container, Reach reach);

  /**
   * Moves the stage to networks of its own, on which no server is warm. Call it first, and once.
   */
  default ComposeStage compose() {
    throw new SetupException("This runtime cannot start Compose services.");
  }

  /** Prepares the target without starting it. */
  TargetProcess target(Target target, boolean separateReadyPort);

  /** Kills the target and what it started, and gives the servers back. */
  @Override
  void close();

  /** Where a server will be, and who will reach it there. */
  record Reservation(Endpoint inside, Reach reach) {}
}
