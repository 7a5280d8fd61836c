package dev.lastcall.defects.indexer;

import dev.lastcall.indexer.IndexerParts;
import dev.lastcall.indexer.Inlet;
import dev.lastcall.indexer.RabbitInlet;
import dev.lastcall.indexer.Workers;
import java.io.IOException;

/** Stops the deliveries by closing, which leaves the tasks no channel for their acks. */
final class ChannelClosedEarly extends IndexerParts {
  @Override
  protected Inlet rabbitmq(Workers workers) throws IOException {
    return new RabbitInlet(workers) {
      @Override
      public void stopTaking() {
        close();
      }
    };
  }
}
