package dev.lastcall.defects;

import dev.lastcall.thumbnails.Intake;
import dev.lastcall.thumbnails.Parts;
import dev.lastcall.thumbnails.Settings;
import dev.lastcall.thumbnails.TaskStore;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ThreadPoolExecutor;

/** Counts on the pool to reject tasks after shutdown, where {@code CallerRunsPolicy} drops them. */
final class CallerRunsAfterShutdown extends Parts {
  @Override
  protected ExecutorService pool(Settings.Workload workload) {
    return bounded(workload, new ThreadPoolExecutor.CallerRunsPolicy());
  }

  @Override
  protected Intake intake(Settings settings, TaskStore store) {
    return new Intake(store) {
      @Override
      public void close() {}
    };
  }
}
