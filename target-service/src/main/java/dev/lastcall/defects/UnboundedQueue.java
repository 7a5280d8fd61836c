package dev.lastcall.defects;

import dev.lastcall.thumbnails.Parts;
import dev.lastcall.thumbnails.Pools;
import dev.lastcall.thumbnails.Settings;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** {@code newFixedThreadPool} has a queue with no limit, so nothing is ever rejected. */
final class UnboundedQueue extends Parts {
  @Override
  protected ExecutorService pool(Settings.Workload workload) {
    return Executors.newFixedThreadPool(workload.workers(), Pools.named(workload.name()));
  }
}
