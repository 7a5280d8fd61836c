package dev.lastcall.defects.indexer;

import dev.lastcall.indexer.IndexerParts;
import dev.lastcall.indexer.Inlet;
import dev.lastcall.indexer.RabbitInlet;
import dev.lastcall.indexer.Workers;
import java.io.IOException;

/** Acknowledges a message as it arrives. */
final class AckBeforeWork extends IndexerParts {
  @Override
  protected Inlet rabbitmq(Workers workers) throws IOException {
    return new RabbitInlet(workers) {
      @Override
      protected void handOff(Runnable task, long tag) {
        acknowledge(tag);
        super.handOff(task, tag);
      }

      @Override
      protected void answer(long tag, boolean added) {}
    };
  }
}
