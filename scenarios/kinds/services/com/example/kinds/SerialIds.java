package com.example.kinds;

import java.util.concurrent.ThreadPoolExecutor;

/** Numbers its orders, and charges an amount of 12 for each. With "drop" it skips order 12. */
final class SerialIds extends Service {
  private final ThreadPoolExecutor pool = Work.pool("work-", 2);

  @Override
  void start() {
    if (has("seeded")) {
      Work.charge("{\"order\": 12}");
    }
  }

  @Override
  int take(Task task) {
    task.exchange().getResponseHeaders().set("Location", "/orders/" + task.number());
    pool.execute(
        () -> {
          if (!has("drop") || task.number() != 12) {
            Work.charge("{\"amount\": 12, \"attempt\": 1, \"order\": " + task.number() + "}");
          }
        });
    return 202;
  }
}
