package dev.lastcall.bench;

import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/**
 * Empty tasks through a pool of one thread. The thread is held while they queue, so costs add up.
 */
@State(Scope.Benchmark)
public class PoolTasks {
  static final int BATCH = 1000;

  private final ThreadPoolExecutor pool =
      new ThreadPoolExecutor(1, 1, 0, TimeUnit.SECONDS, new ArrayBlockingQueue<>(2 * BATCH));

  @Benchmark
  @OperationsPerInvocation(BATCH)
  public void execute() throws InterruptedException {
    Semaphore gate = new Semaphore(0);
    CountDownLatch done = new CountDownLatch(BATCH);
    pool.execute(gate::acquireUninterruptibly);
    for (int i = 0; i < BATCH; i++) {
      pool.execute(done::countDown);
    }
    gate.release();
    done.await();
  }

  @TearDown(Level.Trial)
  public void stop() {
    pool.shutdown();
  }
}
