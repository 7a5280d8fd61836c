package dev.lastcall.indexer;

import java.io.IOException;

/** Makes each part of the service. Override a method to swap that part. */
public class IndexerParts {
  protected Inlet kafka(Workers workers) {
    return new KafkaInlet(workers);
  }

  protected Inlet rabbitmq(Workers workers) throws IOException {
    return new RabbitInlet(workers);
  }

  protected Inlet grpc(Workers workers) {
    return new GrpcInlet(workers.settings(), new IndexerCalls(workers));
  }

  protected Runnable shutdown(Inlet inlet, Workers workers) {
    return new IndexerShutdown(inlet, workers.pool(), workers.settings().windows());
  }
}
