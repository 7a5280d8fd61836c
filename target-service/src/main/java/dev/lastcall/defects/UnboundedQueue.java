package dev.lastcall.defects;

import dev.lastcall.thumbnails.Kind;
import dev.lastcall.thumbnails.Parts;
import dev.lastcall.thumbnails.Pools;
import dev.lastcall.thumbnails.Settings;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** {@code newFixedThreadPool} has a queue with no limit, so nothing is ever rejected. */
final class UnboundedQueue extends Parts {
  @Override
  protected ExecutorService pool(Kind kind, Settings.Workload size) {
    return Executors.newFixedThreadPool(size.workers(), Pools.named(kind.label()));
  }
}
