package dev.lastcall.defects;

import dev.lastcall.thumbnails.Parts;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ForkJoinPool;

/** Blocking tasks run in the JVM's common pool, which no shutdown drains or interrupts. */
final class CommonPool extends Parts {
  @Override
  protected Executor entrance(ExecutorService pool) {
    return ForkJoinPool.commonPool();
  }
}
