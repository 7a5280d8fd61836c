package dev.lastcall.defects;

import dev.lastcall.thumbnails.Parts;
import dev.lastcall.thumbnails.Settings;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ThreadPoolExecutor;

/** A full pool drops the new task without a word, so its submitter hears 202. */
final class DiscardPolicy extends Parts {
  @Override
  protected ExecutorService pool(Settings.Workload workload) {
    return bounded(workload, new ThreadPoolExecutor.DiscardPolicy());
  }
}
