package dev.lastcall.defects.indexer;

import dev.lastcall.indexer.IndexerParts;
import dev.lastcall.indexer.Inlet;
import dev.lastcall.indexer.KafkaInlet;
import dev.lastcall.indexer.Workers;
import java.util.Map;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;

/** Drains its pool after the signal, and commits none of that work. */
final class NoFinalCommit extends IndexerParts {
  @Override
  protected Inlet kafka(Workers workers) {
    return new KafkaInlet(workers) {
      @Override
      protected Map<TopicPartition, OffsetAndMetadata> committable() {
        return isTaking() ? super.committable() : Map.of();
      }
    };
  }
}
