package dev.lastcall.check;

import static dev.lastcall.history.Micros.NEVER;

import dev.lastcall.check.LossCause.Why;
import dev.lastcall.history.Exit;
import dev.lastcall.history.Job;
import dev.lastcall.history.Mark;
import dev.lastcall.history.Pool;
import dev.lastcall.scenario.Words;

/** Explains a task that was still queued or running when the evidence ends. */
final class LeftAtExit {
  /** The advice where nothing more is known. */
  static final String BLOCKED =
      "Find what blocks the workers. If tasks are only slow, raise settle.";

  /** A JVM that waits for nothing is gone well within this time of closing its pools. */
  private static final long NO_WAIT = 1_000_000;

  /** The prefix of Spring Boot's own executor, which its users configure and never call. */
  private static final String SPRING_BOOT = "task-";

  private LeftAtExit() {}

  /**
   * Explains one job.
   *
   * @param where such as "were still queued on pool "x-""
   */
  static Why explain(Evidence evidence, Job job, String where) {
    Exit exit = evidence.history().exit();
    String how = where + " " + ending(evidence);
    if (exit == null) {
      return new Why(how, BLOCKED);
    }
    if (exit.at() < evidence.signal()) {
      return new Why(how, "Bound the queue, and reject what does not fit.");
    }
    if (evidence.crashTest()) {
      return new Why(how + ", and were held only in memory", LossCause.DURABLE);
    }
    Pool pool = evidence.ledger().pool(job);
    Why why = afterSignal(pool, exit, killed(evidence));
    return new Why(how + why.how(), pool.name().equals(SPRING_BOOT) ? springFix(pool) : why.fix());
  }

  /** How the evidence ends, such as "when the target exited 2 s after SIGTERM". */
  static String ending(Evidence evidence) {
    Exit exit = evidence.history().exit();
    if (exit == null) {
      return "at the end, with no progress";
    }
    if (exit.at() < evidence.signal()) {
      return "when the target " + (exit.outOfMemory() ? "ran out of memory" : "died");
    }
    return evidence.crashTest()
        ? "at SIGKILL"
        : "when the target "
            + (killed(evidence) ? "was killed " : "exited ")
            + evidence.when(exit.at());
  }

  private static Why afterSignal(Pool pool, Exit exit, boolean killed) {
    if (pool.kind() == Pool.Kind.COMMON) {
      return new Why(
          "; nothing waits for its daemon threads",
          "Run blocking work on a bounded pool of your own, and drain it at shutdown.");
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
      return new Why(
          pool.shutdownNow() == NEVER ? "; shutdownNow() was never called" : "",
          "End the drain before the grace does: call shutdownNow() and hand back what is left.");
    }
    long waited = exit.at() - pool.closed();
    return waited < NO_WAIT
        ? new Why(
            "; it did not wait for the pool to terminate",
            "Call awaitTermination() after shutdown(), and hand back what is left.")
        : new Why(
            "; it gave up on the pool " + Words.time(waited) + " after shutdown()",
            "Bound the queue so that it drains in that time, wait longer, or hand back what is"
                + " left.");
  }

  private static String springFix(Pool pool) {
    return "In Spring Boot, under spring.task.execution, set shutdown.await-termination and"
        + " shutdown.await-termination-period"
        + (pool.kind() == Pool.Kind.THREAD_PER_TASK
            ? "."
            : ", and set pool.queue-capacity and pool.max-size so that a full queue drains within"
                + " the grace.");
  }

  private static boolean killed(Evidence evidence) {
    return evidence.history().timeOf(Mark.Kind.KILLED) != NEVER;
  }
}
