package dev.lastcall.defects;

import dev.lastcall.thumbnails.Parts;
import dev.lastcall.thumbnails.Settings;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ThreadPoolExecutor;

/** A full pool runs the task on the request thread, until none is left to answer. */
final class CallerRuns extends Parts {
  @Override
  protected ExecutorService pool(Settings.Workload workload) {
    return bounded(workload, new ThreadPoolExecutor.CallerRunsPolicy());
  }
}
