package dev.lastcall.defects;

import dev.lastcall.thumbnails.Parts;
import dev.lastcall.thumbnails.Processor;
import dev.lastcall.thumbnails.RequestContext;
import dev.lastcall.thumbnails.Storage;
import dev.lastcall.thumbnails.Task;
import dev.lastcall.thumbnails.TaskStore;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;

/** Tasks go in by {@code submit} and throw into a future that nobody reads. */
final class FireAndForget extends Parts {
  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // This is the defect.
  protected Executor entrance(ExecutorService pool) {
    return pool::submit;
  }

  @Override
  protected Processor processor(Storage storage, TaskStore store, RequestContext context) {
    return new Processor(storage, store, context) {
      @Override
      protected TaskStore.Outcome work(Task task) throws InterruptedException {
        try {
          upload(task);
          return TaskStore.Outcome.DONE;
        } catch (IOException e) {
          throw new UncheckedIOException(e);
        }
      }
    };
  }
}
