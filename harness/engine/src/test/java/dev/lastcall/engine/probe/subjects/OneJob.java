package dev.lastcall.engine.probe.subjects;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** A program of one class. */
public final class OneJob {
  private OneJob() {}

  public static void main(String[] args) {
    ExecutorService pool = Executors.newSingleThreadExecutor();
    pool.execute(() -> {});
    pool.shutdown();
  }
}
