package dev.lastcall.indexer;

import dev.lastcall.indexer.IndexerSettings.StopWindows;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Stops the service so that every task is finished and answered, or goes back to its sender. */
record IndexerShutdown(Inlet inlet, ExecutorService pool, StopWindows windows) implements Runnable {
  private static final Logger LOG = LoggerFactory.getLogger(IndexerShutdown.class);

  @Override
  public void run() {
    try {
      inlet.stopTaking();
      pool.shutdown();
      if (!terminatesWithin(windows.drain())) {
        pool.shutdownNow().forEach(neverStarted -> ((IndexTask) neverStarted).giveBack());
        if (!terminatesWithin(windows.interrupt())) {
          LOG.warn("Some tasks are still running after their interrupt");
        }
      }
      // Last, because the tasks need the connection to answer.
      inlet.close();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private boolean terminatesWithin(Duration window) throws InterruptedException {
    return pool.awaitTermination(window.toMillis(), TimeUnit.MILLISECONDS);
  }
}
