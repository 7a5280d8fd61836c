package dev.lastcall.defects.indexer;

import dev.lastcall.indexer.IndexerParts;
import dev.lastcall.indexer.Inlet;
import dev.lastcall.indexer.RabbitInlet;
import dev.lastcall.indexer.Workers;
import java.io.IOException;

/** Trusts the bounded pool to hold the broker back. The client library buffers the rest. */
final class UnboundedPrefetch extends IndexerParts {
  @Override
  protected Inlet rabbitmq(Workers workers) throws IOException {
    workers.pool().setRejectedExecutionHandler(new WaitForRoom());
    return new RabbitInlet(workers) {
      @Override
      protected int prefetch() {
        return 0;
      }
    };
  }
}
