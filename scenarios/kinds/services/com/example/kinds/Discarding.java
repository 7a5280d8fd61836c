package com.example.kinds;

import java.util.concurrent.ThreadPoolExecutor;

/**
 * Hands each task to a pool that silently drops work once it is shut down. With "no-lock", the
 * shutdown can fall in the microseconds between the test for it and the hand-off.
 */
final class Discarding extends Service {
  private final ThreadPoolExecutor pool = Work.pool("work-", 8);

  @Override
  void start() {
    pool.setRejectedExecutionHandler(new ThreadPoolExecutor.DiscardPolicy());
  }

  @Override
  int take(Task task) {
    pool.execute(() -> Work.complete(task.id(), 200));
    return 202;
  }

  @Override
  void stop() throws InterruptedException {
    Work.drain(pool);
  }
}
