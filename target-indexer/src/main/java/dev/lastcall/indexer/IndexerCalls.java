package dev.lastcall.indexer;

import dev.lastcall.indexer.api.Document;
import dev.lastcall.indexer.api.IndexerGrpc;
import dev.lastcall.indexer.api.Progress;
import io.grpc.Status;
import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.StreamObserver;
import java.util.concurrent.RejectedExecutionException;

/** The two gRPC methods. Each call ends with a status, and with OK only if all its work is done. */
public class IndexerCalls extends IndexerGrpc.IndexerImplBase {
  /** Bounds what a client that does not read can make the server buffer. */
  private static final int MOST_PAGES = 1_000;

  private static final Status FULL = Status.RESOURCE_EXHAUSTED.withDescription("The pool is full");
  private static final Status STOPPING = Status.UNAVAILABLE.withDescription("Shutting down");
  private static final Status FAILED = Status.INTERNAL.withDescription("The index failed");
  private static final Status INVALID =
      Status.INVALID_ARGUMENT.withDescription("Give an id, and up to " + MOST_PAGES + " pages");

  private final Workers workers;

  public IndexerCalls(Workers workers) {
    this.workers = workers;
  }

  @Override
  public void index(Document document, StreamObserver<Progress> replies) {
    take(document, 0, (ServerCallStreamObserver<Progress>) replies);
  }

  @Override
  public void indexPages(Document document, StreamObserver<Progress> replies) {
    take(document, document.getPages(), (ServerCallStreamObserver<Progress>) replies);
  }

  /** Whether to go on with a call. Nobody waits for one that was cancelled or is overdue. */
  protected boolean goesOn(ServerCallStreamObserver<Progress> call) {
    return !call.isCancelled();
  }

  private void take(Document document, int pages, ServerCallStreamObserver<Progress> call) {
    String id = document.getId();
    if (!SearchIndex.isId(id) || pages < 0 || pages > MOST_PAGES) {
      call.onError(INVALID.asException());
      return;
    }
    // Without a handler, a reply to a cancelled call throws.
    call.setOnCancelHandler(() -> {});
    try {
      Runnable giveBack = () -> call.onError(STOPPING.asException());
      workers.pool().execute(new IndexTask(() -> work(id, pages, call), giveBack));
    } catch (RejectedExecutionException e) {
      call.onError((workers.pool().isShutdown() ? STOPPING : FULL).asException());
    }
  }

  private void work(String id, int pages, ServerCallStreamObserver<Progress> call)
      throws InterruptedException {
    for (int page = 1; page <= pages && goesOn(call); page++) {
      if (!workers.index().addPage(id, page)) {
        call.onError(FAILED.asException());
        return;
      }
      call.onNext(Progress.newBuilder().setId(id).setPage(page).setState("page").build());
    }
    if (goesOn(call)) {
      if (!workers.index().add(id)) {
        call.onError(FAILED.asException());
        return;
      }
      call.onNext(Progress.newBuilder().setId(id).setState("indexed").build());
    }
    call.onCompleted();
  }
}
