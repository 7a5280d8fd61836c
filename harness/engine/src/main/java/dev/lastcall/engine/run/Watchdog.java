package dev.lastcall.engine.run;

import dev.lastcall.engine.runtime.Waiting;
import dev.lastcall.scenario.Words;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Saves a thread dump when a step of a run takes longer than the scenario allows it. */
final class Watchdog implements AutoCloseable {
  private final HarnessLog log;
  private final Progress progress;
  private CompletableFuture<Boolean> step = new CompletableFuture<>();

  Watchdog(HarnessLog log, Progress progress) {
    this.log = log;
    this.progress = progress;
  }

  /** Ends the last step, and begins to time another. */
  void expect(String what, Duration longest) {
    close();
    step =
        new CompletableFuture<Boolean>()
            .completeOnTimeout(true, longest.toMillis(), TimeUnit.MILLISECONDS);
    String why = what + " has outlived its plan of " + Words.time(longest);
    var unused =
        step.thenRunAsync(
            () -> progress.step(why + ": Lastcall's threads are in " + log.dumpThreads(why)),
            work -> Waiting.daemons("lastcall-watchdog").newThread(work).start());
  }

  @Override
  public void close() {
    step.cancel(false);
  }
}
