package dev.lastcall.defects;

import dev.lastcall.thumbnails.Parts;
import dev.lastcall.thumbnails.Pools;
import dev.lastcall.thumbnails.Settings;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** A home-made limit counts rejected tasks in and never out, so one flood fills it for good. */
final class NoRecovery extends Parts {
  @Override
  protected ExecutorService pool(Settings.Workload workload) {
    AtomicInteger inFlight = new AtomicInteger();
    return new ThreadPoolExecutor(
        workload.workers(),
        workload.maxWorkers(),
        60,
        TimeUnit.SECONDS,
        new ArrayBlockingQueue<>(workload.queue()),
        Pools.named(workload.name())) {
      @Override
      public void execute(Runnable job) {
        if (inFlight.incrementAndGet() > workload.capacity()) {
          throw new RejectedExecutionException("Too many tasks in flight");
        }
        super.execute(job);
      }

      @Override
      protected void afterExecute(Runnable job, @Nullable Throwable failure) {
        inFlight.decrementAndGet();
      }
    };
  }
}
