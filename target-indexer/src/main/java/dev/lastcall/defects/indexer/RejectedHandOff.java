package dev.lastcall.defects.indexer;

import dev.lastcall.indexer.IndexerParts;
import dev.lastcall.indexer.Inlet;
import dev.lastcall.indexer.KafkaInlet;
import dev.lastcall.indexer.PartitionOffsets;
import dev.lastcall.indexer.Workers;
import java.util.concurrent.RejectedExecutionException;

/** Never pauses, and goes on to the next record when the pool refuses one. */
final class RejectedHandOff extends IndexerParts {
  @Override
  protected Inlet kafka(Workers workers) {
    return new KafkaInlet(workers) {
      @Override
      protected boolean hasRoom() {
        return true;
      }

      @Override
      protected void handOff(Runnable task, PartitionOffsets offsets, long offset) {
        try {
          workers.pool().execute(task);
        } catch (RejectedExecutionException e) {
          offsets.finished(offset);
        }
      }
    };
  }
}
