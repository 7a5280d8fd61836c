package com.example.kinds;

import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.util.concurrent.ThreadPoolExecutor;

/** Fails each task whose call is not answered within 350 ms. It drains at the stop. */
final class Impatient extends Service {
  private final ThreadPoolExecutor pool = Work.pool("work-", 8);

  @Override
  int take(Task task) {
    pool.execute(
        () -> {
          Work.spend(200);
          Work.log(task.id(), answered(task.id()) ? "completed" : "failed");
        });
    return 202;
  }

  private static boolean answered(String id) {
    try {
      var call =
          (HttpURLConnection)
              URI.create(System.getenv("PAYMENTS") + "/" + id).toURL().openConnection();
      call.setReadTimeout(350);
      call.getInputStream().close();
      return true;
    } catch (IOException e) {
      return false;
    }
  }

  @Override
  void stop() throws InterruptedException {
    Work.drain(pool);
  }
}
