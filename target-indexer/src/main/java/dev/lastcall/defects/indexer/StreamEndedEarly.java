package dev.lastcall.defects.indexer;

import dev.lastcall.indexer.GrpcInlet;
import dev.lastcall.indexer.IndexerCalls;
import dev.lastcall.indexer.IndexerParts;
import dev.lastcall.indexer.Inlet;
import dev.lastcall.indexer.Workers;
import dev.lastcall.indexer.api.Progress;
import io.grpc.stub.ServerCallStreamObserver;

/** Leaves a stream's loop at the signal, and still ends the call with OK. */
final class StreamEndedEarly extends IndexerParts {
  @Override
  protected Inlet grpc(Workers workers) {
    IndexerCalls calls =
        new IndexerCalls(workers) {
          @Override
          protected boolean goesOn(ServerCallStreamObserver<Progress> call) {
            return super.goesOn(call) && !workers.pool().isShutdown();
          }
        };
    return new GrpcInlet(workers.settings(), calls);
  }
}
