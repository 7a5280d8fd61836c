package dev.lastcall.thumbnails;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.binder.jvm.ExecutorServiceMetrics;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/** One workload's pool and its metrics. A slow workload fills only its own lane. */
public final class Lane {
  private final Settings.Workload workload;
  private final ExecutorService pool;
  private final Executor entrance;
  private final Consumer<Task> processor;
  private final AtomicInteger inFlight = new AtomicInteger();
  private final Counter rejected;
  private final Timer queueWait;
  private final Timer runTime;

  Lane(Settings.Workload workload, Parts parts, Consumer<Task> processor, MeterRegistry metrics) {
    this.workload = workload;
    this.processor = processor;
    pool = parts.pool(workload);
    entrance = parts.entrance(pool);
    // Bound, not wrapped: a wrapper would hide which tasks shutdownNow() returns.
    new ExecutorServiceMetrics(pool, workload.name(), Tags.empty()).bindTo(metrics);
    Tags tags = Tags.of("name", workload.name());
    rejected = metrics.counter("executor.rejected", tags);
    queueWait = metrics.timer("executor.queue.wait", tags);
    runTime = metrics.timer("executor.run.time", tags);
  }

  public Kind kind() {
    return workload.kind();
  }

  public ExecutorService pool() {
    return pool;
  }

  /**
   * Gives the task to the pool.
   *
   * @throws java.util.concurrent.RejectedExecutionException if the pool is full or shut down
   */
  public void submit(Task task) {
    entrance.execute(new Job(task));
    inFlight.incrementAndGet();
  }

  /** About how many more tasks would fit. Only {@link #submit} decides. */
  int room() {
    return workload.capacity() - inFlight.get();
  }

  void countRejection() {
    rejected.increment();
  }

  /** Interrupts the running tasks and returns those that never started. A future names no task. */
  List<Task> cancel() {
    return pool.shutdownNow().stream()
        .filter(Job.class::isInstance)
        .map(job -> ((Job) job).task)
        .toList();
  }

  private final class Job implements Runnable {
    private final Task task;
    private final long queued = System.nanoTime();

    Job(Task task) {
      this.task = task;
    }

    @Override
    public void run() {
      long started = System.nanoTime();
      queueWait.record(started - queued, TimeUnit.NANOSECONDS);
      try {
        processor.accept(task);
      } finally {
        runTime.record(System.nanoTime() - started, TimeUnit.NANOSECONDS);
        inFlight.decrementAndGet();
      }
    }
  }
}
