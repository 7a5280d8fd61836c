package dev.lastcall.engine.certify;

import dev.lastcall.engine.run.RunInterrupted;
import dev.lastcall.engine.runtime.Waiting;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes runs in order, so many at a time. */
record Jobs(int count) {
  /** After a failure no more begin. It is thrown once those under way have saved and cleaned up. */
  void run(List<Runnable> runs) {
    if (count == 1) {
      runs.forEach(Runnable::run);
      return;
    }
    Queue<Runnable> left = new ConcurrentLinkedQueue<>(runs);
    AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
    Runnable worker =
        () -> {
          for (Runnable run = left.poll(); run != null; run = left.poll()) {
            try {
              run.run();
            } catch (RuntimeException | Error e) {
              failure.compareAndSet(null, e);
              left.clear();
            }
          }
        };
    List<Thread> threads =
        Stream.generate(() -> Waiting.daemons("lastcall-job").newThread(worker))
            .limit(count)
            .toList();
    threads.forEach(Thread::start);
    boolean interrupted = false;
    for (Thread thread : threads) {
      while (thread.isAlive()) {
        try {
          thread.join();
        } catch (InterruptedException e) {
          interrupted = true;
          left.clear();
          threads.forEach(Thread::interrupt);
        }
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
      failure.compareAndSet(null, new RunInterrupted("Interrupted."));
    }
    if (failure.get() instanceof RuntimeException thrown) {
      throw thrown;
    }
    if (failure.get() instanceof Error thrown) {
      throw thrown;
    }
  }
}
