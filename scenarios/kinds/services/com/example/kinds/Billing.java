package com.example.kinds;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * Saves each order, charges for it a little later and saves that. A start takes up the unpaid ones.
 * With "no-wait" it exits without waiting for a charge that is under way, and with "paid-first" it
 * saves the charge before it makes it.
 */
final class Billing extends Service {
  private final Path orders = Path.of(System.getenv("WORK"), "orders");
  private final Path paid = Path.of(System.getenv("WORK"), "paid");
  private final ScheduledThreadPoolExecutor pool =
      new ScheduledThreadPoolExecutor(4, Work.named("bill-"));

  @Override
  void start() throws IOException {
    pool.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
    Work.append(orders, List.of());
    Work.append(paid, List.of());
    List<String> done = Files.readAllLines(paid);
    Files.readAllLines(orders).stream().filter(id -> !done.contains(id)).forEach(this::bill);
  }

  @Override
  int take(Task task) {
    Work.append(orders, List.of(task.id()));
    bill(task.id());
    return 202;
  }

  private void bill(String id) {
    var unused =
        pool.schedule(
            () -> {
              if (has("paid-first")) {
                Work.append(paid, List.of(id));
              }
              Work.charge("{\"order\": \"" + id + "\"}");
              Work.append(paid, List.of(id));
            },
            300,
            TimeUnit.MILLISECONDS);
  }

  @Override
  void stop() throws InterruptedException {
    if (!has("no-wait")) {
      Work.drain(pool);
    }
  }
}
