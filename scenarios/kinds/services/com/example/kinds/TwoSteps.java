package com.example.kinds;

import java.util.concurrent.ThreadPoolExecutor;

/**
 * Makes two calls for each task, and logs it with the phase that the server is in. With "skips" it
 * leaves the second call out once it is stopping.
 */
final class TwoSteps extends Service {
  private final ThreadPoolExecutor pool = Work.pool("work-", 16);

  @Override
  int take(Task task) {
    String order = "{\"order\": \"" + task.id() + "\"}";
    pool.execute(
        () -> {
          Work.charge(order);
          Work.spend(400);
          if (!(has("skips") && stopping())) {
            Work.charge(order);
          }
          Work.log(task.id(), "completed while " + (stopping() ? "draining" : "serving"));
        });
    return 202;
  }

  @Override
  void stop() throws InterruptedException {
    Work.drain(pool);
  }
}
