package dev.lastcall.defects;

import dev.lastcall.thumbnails.Kind;
import dev.lastcall.thumbnails.Parts;
import dev.lastcall.thumbnails.Settings;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ForkJoinPool;

/** Blocking tasks run in the JVM's common pool, which no shutdown drains or interrupts. */
final class CommonPool extends Parts {
  @Override
  protected ExecutorService pool(Kind kind, Settings.Workload size) {
    return new Redirected(super.pool(kind, size), ForkJoinPool.commonPool());
  }
}
