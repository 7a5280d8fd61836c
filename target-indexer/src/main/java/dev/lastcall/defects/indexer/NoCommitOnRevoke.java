package dev.lastcall.defects.indexer;

import dev.lastcall.indexer.IndexerParts;
import dev.lastcall.indexer.Inlet;
import dev.lastcall.indexer.KafkaInlet;
import dev.lastcall.indexer.Workers;
import java.util.Collection;
import org.apache.kafka.common.TopicPartition;

/** Lets its partitions go in a rebalance, and neither finishes nor commits what it has begun. */
final class NoCommitOnRevoke extends IndexerParts {
  @Override
  protected Inlet kafka(Workers workers) {
    return new KafkaInlet(workers) {
      @Override
      protected void finishAndCommit(Collection<TopicPartition> revoked) {}
    };
  }
}
