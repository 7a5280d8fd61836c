package dev.lastcall.defects;

import static java.util.Objects.requireNonNull;

import dev.lastcall.thumbnails.Kind;
import dev.lastcall.thumbnails.Parts;
import dev.lastcall.thumbnails.Processor;
import dev.lastcall.thumbnails.RequestContext;
import dev.lastcall.thumbnails.Settings;
import dev.lastcall.thumbnails.Storage;
import dev.lastcall.thumbnails.Task;
import dev.lastcall.thumbnails.TaskStore;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;

/** A task waits for a subtask in its own pool. Once every worker waits, none is left to run one. */
final class SubtaskDeadlock extends Parts {
  private final Map<Kind, ExecutorService> pools = new ConcurrentHashMap<>();

  @Override
  protected ExecutorService pool(Settings.Workload workload) {
    return pools.computeIfAbsent(workload.kind(), unused -> super.pool(workload));
  }

  @Override
  protected Processor processor(Storage storage, TaskStore store, RequestContext context) {
    return new Processor(storage, store, context) {
      @Override
      protected void recordOutcome(Task task, TaskStore.Outcome outcome)
          throws InterruptedException {
        Callable<Boolean> subtask =
            () -> {
              super.recordOutcome(task, outcome);
              return true;
            };
        try {
          requireNonNull(pools.get(task.kind())).submit(subtask).get();
        } catch (ExecutionException e) {
          throw new IllegalStateException(e);
        }
      }
    };
  }
}
