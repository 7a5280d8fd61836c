package dev.lastcall.check;

import static dev.lastcall.history.Micros.NEVER;

import dev.lastcall.check.LossCause.Why;
import dev.lastcall.history.Exit;
import dev.lastcall.history.Job;
import dev.lastcall.history.Pool;
import dev.lastcall.scenario.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Explains a task that was still queued or running when the evidence ends. */
record LeftAtExit(Evidence evidence) {
  /** The advice where nothing more is known. */
  static final String BLOCKED =
      "Find what blocks the workers. If tasks are only slow, raise settle.";

  /** A JVM that waits for nothing is gone well within this time of closing its pools. */
  private static final long NO_WAIT = 1_000_000;

  /** The prefix of Spring Boot's own executor, which its users configure and never call. */
  private static final String SPRING_BOOT = "task-";

  /**
   * Explains one job.
   *
   * @param where such as "were still queued on pool "x-""
   */
  Why explain(Job job, String where) {
    Exit exit = evidence.life().exit();
    String how = where + " " + ending();
    if (exit == null) {
      return new Why(how, BLOCKED);
    }
    if (exit.at() < evidence.signal()) {
      return new Why(
          how,
          evidence.pool(job).bounded()
              ? LossCause.DURABLE
              : "Bound the queue, and reject what does not fit.");
    }
    if (evidence.crashTest()) {
      return new Why(how + ", and were held only in memory", LossCause.DURABLE);
    }
    if (ExitInGrace.neverSignalled(evidence)) {
      return new Why(how + "; the JVM never got the signal", ExitInGrace.EXEC);
    }
    Pool pool = evidence.pool(job);
    Why why = afterSignal(pool, exit, killed());
    return new Why(
        how + why.how(),
        pool.name().equals(SPRING_BOOT) ? springFix(pool, exit).orElse(why.fix()) : why.fix());
  }

  /** How the evidence ends, such as "when the target exited 2 s after SIGTERM". */
  String ending() {
    Exit exit = evidence.life().exit();
    if (exit == null) {
      return "at the end, with no progress";
    }
    if (exit.at() < evidence.signal()) {
      return "when the target "
          + (ExitInGrace.outOfMemory(evidence) ? "ran out of memory" : "died");
    }
    return evidence.crashTest()
        ? "at SIGKILL"
        : "when the target " + (killed() ? "was killed " : "exited ") + evidence.when(exit.at());
  }

  private static Why afterSignal(Pool pool, Exit exit, boolean killed) {
    if (pool.kind() == Pool.Kind.COMMON) {
      return new Why(
          "; nothing waits for its daemon threads",
          "Run blocking work on a bounded pool of your own, and drain it at shutdown.");
    }
    if (pool.kind() == Pool.Kind.QUEUE) {
      return new Why(
          "",
          "On the signal, wait until the queue is empty and its workers are done, or hand back what"
              + " is left.");
    }
    if (pool.closed() == NEVER) {
      return new Why(
          "; the pool was never shut down",
          killed
              ? "Make sure that the signal reaches the service, and that it then shuts the pool"
                  + " down."
              : "On the signal, shut the pool down and wait for it.");
    }
    if (killed) {
      return pool.shutdownNow() == NEVER
          ? new Why(
              "; shutdownNow() was never called",
              "End the drain before the grace does: call shutdownNow() and hand back what is left.")
          : new Why("", "Make tasks end when they are interrupted, and hand them back.");
    }
    long waited = exit.at() - pool.closed();
    return waited < NO_WAIT
        ? new Why(
            "; it did not wait for the pool to terminate",
            "Call awaitTermination() after shutdown(), and hand back what is left.")
        : new Why(
            "; it gave up on the pool " + Words.time(waited) + " after shutdown()",
            (pool.bounded() ? "Shorten" : "Bound")
                + " the queue so that it drains in that time, wait longer, or hand back what is"
                + " left.");
  }

  /** Names only the settings that the pool's own behaviour shows to be missing. */
  private static Optional<String> springFix(Pool pool, Exit exit) {
    List<String> missing = new ArrayList<>();
    boolean waited = pool.closed() != NEVER && exit.at() - pool.closed() >= NO_WAIT;
    // With await-termination set, Spring calls shutdown() in place of shutdownNow().
    boolean awaits =
        pool.kind() != Pool.Kind.THREAD_PER_TASK
            && pool.shutdown() != NEVER
            && pool.shutdownNow() == NEVER;
    if (!waited && !awaits) {
      missing.add("shutdown.await-termination");
    }
    if (!waited) {
      missing.add("shutdown.await-termination-period");
    }
    if (pool.kind() != Pool.Kind.THREAD_PER_TASK && pool.queueCapacity() == Pool.UNBOUNDED) {
      missing.add("pool.queue-capacity");
    }
    if (pool.kind() != Pool.Kind.THREAD_PER_TASK && pool.maxSize() == Pool.UNBOUNDED) {
      missing.add("pool.max-size");
    }
    return missing.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "In Spring Boot, under spring.task.execution, set "
                + String.join(" and ", missing)
                + ", so that all that it holds drains within the grace.");
  }

  private boolean killed() {
    return evidence.life().killed() != NEVER;
  }
}
