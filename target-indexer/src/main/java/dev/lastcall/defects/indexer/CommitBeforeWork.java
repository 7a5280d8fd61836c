package dev.lastcall.defects.indexer;

import dev.lastcall.indexer.IndexerParts;
import dev.lastcall.indexer.Inlet;
import dev.lastcall.indexer.KafkaInlet;
import dev.lastcall.indexer.PartitionOffsets;
import dev.lastcall.indexer.Workers;

/** Counts a record as finished once the pool has it, as auto-commit does. */
final class CommitBeforeWork extends IndexerParts {
  @Override
  protected Inlet kafka(Workers workers) {
    return new KafkaInlet(workers) {
      @Override
      protected void handOff(Runnable task, PartitionOffsets offsets, long offset) {
        super.handOff(task, offsets, offset);
        offsets.finished(offset);
      }
    };
  }
}
