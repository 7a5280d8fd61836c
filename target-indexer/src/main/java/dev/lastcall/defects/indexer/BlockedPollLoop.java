package dev.lastcall.defects.indexer;

import dev.lastcall.indexer.IndexerParts;
import dev.lastcall.indexer.Inlet;
import dev.lastcall.indexer.KafkaInlet;
import dev.lastcall.indexer.Workers;

/** Never pauses. While the pool is full, the polling thread waits and does not poll. */
final class BlockedPollLoop extends IndexerParts {
  @Override
  protected Inlet kafka(Workers workers) {
    workers.pool().setRejectedExecutionHandler(new WaitForRoom());
    return new KafkaInlet(workers) {
      @Override
      protected boolean hasRoom() {
        return true;
      }
    };
  }
}
