package dev.lastcall.defects;

import dev.lastcall.thumbnails.Parts;
import dev.lastcall.thumbnails.Pools;
import dev.lastcall.thumbnails.Settings;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** {@code newCachedThreadPool} starts another thread whenever all are busy. */
final class CachedThreadPool extends Parts {
  @Override
  protected ExecutorService pool(Settings.Workload workload) {
    return Executors.newCachedThreadPool(Pools.named(workload.name()));
  }
}
