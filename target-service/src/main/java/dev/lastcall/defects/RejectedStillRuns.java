package dev.lastcall.defects;

import dev.lastcall.thumbnails.Parts;
import dev.lastcall.thumbnails.Pools;
import dev.lastcall.thumbnails.Settings;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;

/** The rejection handler rescues the task on a spare thread, and still reports a rejection. */
final class RejectedStillRuns extends Parts {
  @Override
  protected ExecutorService pool(Settings.Workload workload) {
    ExecutorService overflow = Executors.newCachedThreadPool(Pools.named("overflow"));
    return bounded(
        workload,
        (job, full) -> {
          overflow.execute(job);
          throw new RejectedExecutionException("The pool is full");
        });
  }
}
