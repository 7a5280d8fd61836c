package dev.lastcall.defects;

import dev.lastcall.thumbnails.Kind;
import dev.lastcall.thumbnails.Parts;
import dev.lastcall.thumbnails.Pools;
import dev.lastcall.thumbnails.Settings;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;

/** The rejection handler rescues the task on a spare thread, and still reports a rejection. */
final class RejectedStillRuns extends Parts {
  @Override
  protected ExecutorService pool(Kind kind, Settings.Workload size) {
    ThreadPoolExecutor pool = bounded(kind, size);
    ExecutorService overflow = Executors.newCachedThreadPool(Pools.named("overflow"));
    pool.setRejectedExecutionHandler(
        (job, full) -> {
          overflow.execute(job);
          throw new RejectedExecutionException("The pool is full");
        });
    return pool;
  }
}
