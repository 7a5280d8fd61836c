package dev.lastcall.engine.probe.subjects;

import static dev.lastcall.engine.probe.subjects.SubjectParts.NOTHING;
import static dev.lastcall.engine.probe.subjects.SubjectParts.failing;
import static dev.lastcall.engine.probe.subjects.SubjectParts.halt;
import static dev.lastcall.engine.probe.subjects.SubjectParts.named;
import static dev.lastcall.engine.probe.subjects.SubjectParts.until;
import static java.util.concurrent.CompletableFuture.delayedExecutor;
import static java.util.concurrent.CompletableFuture.runAsync;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.function.Consumer;

/** Work that schedules itself again, each kind on a pool that is named after it. */
@SuppressWarnings("FutureReturnValueIgnored")
public final class Sweeps {
  private static final int LAST_RUN = 4;

  private final ScheduledThreadPoolExecutor pool;
  private final Consumer<Sweeps> turn;
  private volatile int runs;

  private Sweeps(String name, Consumer<Sweeps> turn) {
    pool = new ScheduledThreadPoolExecutor(1, named(name + "-"));
    this.turn = turn;
  }

  public static void main(String[] args) throws Exception {
    new Sweeps(
            "direct",
            s -> {
              s.sweep();
              s.later();
            })
        .run();
    new Sweeps("future", s -> s.async().thenRun(s::later)).run();
    new Sweeps("relayed", s -> runAsync(s::sweep, s.delayed(1)).thenRun(s::turn)).run();
    new Sweeps("staged", s -> s.async().thenRunAsync(s::turn, s.delayed(1))).run();
    new Sweeps("timed", s -> s.async().orTimeout(1, HOURS).thenRun(s::later)).run();

    new Sweeps("logged", s -> s.async().thenRun(s::later).exceptionally(e -> null)).run();
    new Sweeps("told", s -> s.async().thenRun(s::later).whenComplete((done, e) -> {})).run();
    new Sweeps("handled", s -> s.async().thenRun(s::later).handle((done, e) -> e)).run();

    new Sweeps("finished", s -> runAsync(s::count, s.pool).thenRun(s::laterUnlessLast)).run();
    new Sweeps("retried", Sweeps::failAndRetry).run();
    new Sweeps("resting", Sweeps::restAfterFailure).run();
    new Sweeps("closed", s -> runAsync(s::closeAtLast, s.pool).thenRun(s::later)).run();
    new Sweeps("fanned", Sweeps::fanOut).run();

    TaskRequests requests = new TaskRequests();
    Sweeps tagged = new Sweeps("tagged", s -> s.async().thenRun(s::later));
    requests.as(1, tagged::run);
    new Sweeps("untagged", s -> s.async().thenRun(s::later)).run();
    new Sweeps("late", Sweeps::alone).run();
    halt();
  }

  private void run() {
    pool.execute(this::turn);
    until(() -> runs == LAST_RUN);
    until(() -> pool.getActiveCount() == 0 && (pool.isShutdown() || pool.getQueue().isEmpty()));
  }

  private void turn() {
    turn.accept(this);
  }

  private CompletableFuture<Void> async() {
    return runAsync(this::sweep, pool);
  }

  private Executor delayed(long millis) {
    return delayedExecutor(millis, MILLISECONDS, pool);
  }

  private void later() {
    pool.schedule(this::turn, 1, MILLISECONDS);
  }

  private void laterUnlessLast() {
    if (runs < LAST_RUN) {
      later();
    }
  }

  private synchronized boolean count() {
    runs = runs + 1;
    return runs == LAST_RUN;
  }

  private void sweep() {
    if (count()) {
      throw new IllegalStateException("sweep");
    }
  }

  private void failAndRetry() {
    count();
    laterUnlessLast();
    throw new IllegalStateException("not yet");
  }

  private void restAfterFailure() {
    try {
      sweep();
    } finally {
      delayed(runs < LAST_RUN ? 1 : HOURS.toMillis(1)).execute(this::turn);
    }
  }

  private void closeAtLast() {
    if (count()) {
      pool.shutdown();
    }
  }

  private void fanOut() {
    pool.execute(runs == LAST_RUN - 1 ? failing("one item") : NOTHING);
    count();
    laterUnlessLast();
  }

  /** Shares no class of work with the others. */
  private void alone() {
    runAsync(() -> sweep(), pool).thenRun(() -> pool.schedule(this::alone, 1, MILLISECONDS));
  }
}
