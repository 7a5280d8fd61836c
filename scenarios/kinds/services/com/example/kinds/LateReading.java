package com.example.kinds;

import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Its sweep throws at once, and it looks at the sweep's future only as it stops. */
final class LateReading extends Service {
  private final ThreadPoolExecutor pool = Work.pool("work-", 2);
  private final ScheduledExecutorService sweeper = Executors.newScheduledThreadPool(1);
  private final Future<?> sweeps =
      sweeper.scheduleAtFixedRate(LateReading::sweep, 0, 20, TimeUnit.MILLISECONDS);

  private static void sweep() {
    throw new IllegalStateException("a bad row");
  }

  @Override
  int take(Task task) {
    pool.execute(() -> Work.log(task.id(), "completed"));
    return 202;
  }

  @Override
  void stop() throws InterruptedException {
    try {
      sweeps.get();
    } catch (ExecutionException tooLate) {
      sweeper.shutdown();
    }
  }
}
