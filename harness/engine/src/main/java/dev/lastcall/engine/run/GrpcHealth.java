package dev.lastcall.engine.run;

import dev.lastcall.engine.runtime.Endpoint;
import dev.lastcall.scenario.Target;
import java.io.IOException;
import java.util.Optional;

/** Asks a gRPC server whether it is ready. The gRPC module provides it, as a service. */
public interface GrpcHealth {
  /**
   * Asks once, on a connection of its own.
   *
   * @param ready unless it states {@code grpc}, a server with no health service is ready too
   * @return why it is not ready and what to change, or nothing if it is ready
   * @throws IOException if nothing answered
   */
  Optional<String> whyNotReady(Endpoint to, Target.Ready ready)
      throws IOException, InterruptedException;
}
