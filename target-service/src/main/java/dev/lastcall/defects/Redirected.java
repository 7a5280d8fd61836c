package dev.lastcall.defects;

import java.util.List;
import java.util.concurrent.AbstractExecutorService;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;

/** A pool whose work goes in another way, while its life cycle stays its own. */
final class Redirected extends AbstractExecutorService {
  private final ExecutorService pool;
  private final Executor entrance;

  Redirected(ExecutorService pool, Executor entrance) {
    this.pool = pool;
    this.entrance = entrance;
  }

  @Override
  public void execute(Runnable job) {
    entrance.execute(job);
  }

  @Override
  public void shutdown() {
    pool.shutdown();
  }

  @Override
  public List<Runnable> shutdownNow() {
    // What is left is at best futures, which cannot be turned back into tasks.
    pool.shutdownNow();
    return List.of();
  }

  @Override
  public boolean isShutdown() {
    return pool.isShutdown();
  }

  @Override
  public boolean isTerminated() {
    return pool.isTerminated();
  }

  @Override
  public boolean awaitTermination(long timeout, TimeUnit unit) throws InterruptedException {
    return pool.awaitTermination(timeout, unit);
  }
}
