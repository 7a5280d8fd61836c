package dev.lastcall.defects.indexer;

import dev.lastcall.indexer.IndexerParts;
import dev.lastcall.indexer.Inlet;
import dev.lastcall.indexer.Workers;

/** Calls the server's {@code shutdown()}, which returns at once, and lets the JVM end. */
final class GrpcWithoutWaiting extends IndexerParts {
  @Override
  protected Runnable shutdown(Inlet inlet, Workers workers) {
    return inlet::stopTaking;
  }
}
