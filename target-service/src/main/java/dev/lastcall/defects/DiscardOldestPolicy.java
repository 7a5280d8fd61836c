package dev.lastcall.defects;

import dev.lastcall.thumbnails.Parts;
import dev.lastcall.thumbnails.Settings;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ThreadPoolExecutor;

/** A full pool makes room by dropping a task that was accepted earlier. */
final class DiscardOldestPolicy extends Parts {
  @Override
  protected ExecutorService pool(Settings.Workload workload) {
    return bounded(workload, new ThreadPoolExecutor.DiscardOldestPolicy());
  }
}
