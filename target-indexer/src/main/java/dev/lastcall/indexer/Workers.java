package dev.lastcall.indexer;

import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** What every inlet works with: the one bounded pool, the index and the settings. */
public record Workers(ThreadPoolExecutor pool, SearchIndex index, IndexerSettings settings) {
  static Workers start(IndexerSettings settings) {
    SearchIndex index = new SearchIndex(settings.indexUrl(), settings.time("INDEX_TIMEOUT", "10s"));
    AtomicInteger count = new AtomicInteger();
    ThreadPoolExecutor pool =
        new ThreadPoolExecutor(
            settings.workers(),
            settings.workers(),
            0,
            TimeUnit.SECONDS,
            new ArrayBlockingQueue<>(settings.queue()),
            work -> new Thread(work, "index-" + count.incrementAndGet()),
            new ThreadPoolExecutor.AbortPolicy());
    // These also keep the JVM alive, which gRPC's daemon threads do not.
    pool.prestartAllCoreThreads();
    return new Workers(pool, index, settings);
  }
}
