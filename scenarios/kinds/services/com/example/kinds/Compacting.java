package com.example.kinds;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.ThreadPoolExecutor;

/**
 * Slowly rewrites its results file as it stops. With "empties" it exits before writing them back.
 */
final class Compacting extends Service {
  private final ThreadPoolExecutor pool = Work.pool("work-", 8);
  private final Path results = Path.of(System.getenv("RESULTS"));

  @Override
  int take(Task task) {
    pool.execute(
        () -> {
          Work.spend(300);
          Work.append(results, List.of(task.id()));
        });
    return 202;
  }

  @Override
  void stop() throws Exception {
    Work.drain(pool);
    List<String> lines = Files.readAllLines(results);
    Work.spend(700);
    Files.delete(results);
    Work.spend(300);
    Files.write(results, has("empties") ? List.of() : lines);
  }
}
