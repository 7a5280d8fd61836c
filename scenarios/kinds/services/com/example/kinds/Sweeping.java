package com.example.kinds;

import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Sweeps on a java.util.Timer, and one sweep throws. With "guarded" it catches that. With "joining"
 * it meets a cancelled future, and with "ending" it ends itself.
 */
final class Sweeping extends Service {
  private final ThreadPoolExecutor pool = Work.pool("work-", 2);
  private final AtomicBoolean badRow = new AtomicBoolean();

  @Override
  void start() {
    new Timer("sweeper", true)
        .schedule(
            new TimerTask() {
              @Override
              public void run() {
                try {
                  sweep();
                } catch (IllegalStateException e) {
                  if (!has("guarded")) {
                    throw e;
                  }
                }
              }
            },
            0,
            20);
  }

  @Override
  int take(Task task) {
    if (task.number() == 3) {
      badRow.set(true);
    }
    pool.execute(() -> Work.log(task.id(), "completed"));
    return 202;
  }

  private void sweep() {
    if (badRow.getAndSet(false)) {
      if (has("joining")) {
        CompletableFuture<Void> lookup = new CompletableFuture<>();
        lookup.cancel(false);
        lookup.join();
      }
      if (has("wrapping")) {
        CancellationException own = new CancellationException("the lookup was cancelled");
        own.initCause(new CancellationException());
        throw own;
      }
      throw has("ending")
          ? new CancellationException("no more to sweep")
          : new IllegalStateException("a bad row");
    }
  }
}
