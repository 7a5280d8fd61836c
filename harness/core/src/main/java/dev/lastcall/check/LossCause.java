package dev.lastcall.check;

import static dev.lastcall.history.Micros.NEVER;

import dev.lastcall.history.Exit;
import dev.lastcall.history.History;
import dev.lastcall.history.Job;
import dev.lastcall.history.Ledger;
import dev.lastcall.history.Mark;
import dev.lastcall.history.Pool;
import dev.lastcall.scenario.Effect;
import dev.lastcall.scenario.State;
import dev.lastcall.verdict.Loss;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Says how a task was lost, and what to do about it, from the last that the probe saw of it. */
final class LossCause {
  private static final String DURABLE =
      "Record each task durably before accepting it, and take it up again at start.";

  private final Evidence evidence;
  private final Ledger ledger;

  LossCause(Evidence evidence) {
    this.evidence = evidence;
    ledger = evidence.ledger();
  }

  /** Tasks with equal keys were lost in the same way. */
  record Key(@Nullable State state, int pool, Job.@Nullable Fate fate, String variant) {}

  Key key(int task) {
    Job job = telling(task);
    if (ledger.state(task) != null || job == null) {
      return new Key(ledger.state(task), -1, null, "");
    }
    String thrown = job.error() == null ? "" : job.error().split(":", 2)[0];
    String variant = thrown + (job.interrupted() != NEVER) + waitsOnOwnPool(job);
    return new Key(null, job.pool(), job.fate(), variant);
  }

  Loss explain(List<Integer> tasks) {
    Why why = why(tasks.get(0));
    return new Loss(why.how, why.fix, List.copyOf(tasks));
  }

  private record Why(String how, String fix) {}

  private Why why(int task) {
    State state = ledger.state(task);
    if (state != null) {
      return new Why(
          "were handed back, and the restart "
              + (state == State.FAILED ? "failed them" : "never completed them"),
          "Take up every handed-back task at start.");
    }
    Job job = telling(task);
    if (job == null) {
      String gap = evidence.history().probe().gap();
      return new Why(
          "left no outcome; the cause is not known, because "
              + (gap != null ? gap : "they reached no pool that the probe follows"),
          evidence.crashTest() ? DURABLE : "Finish, fail or persist every task that is accepted.");
    }
    Why why = byFate(job, PoolView.quoted(ledger.pool(job)));
    return faultAt(Math.min(job.ended(), evidence.end()))
        .map(
            f ->
                new Why(
                    why.how + ", during " + f, why.fix + " If its store can be down: " + DURABLE))
        .orElse(why);
  }

  private Why byFate(Job job, String pool) {
    String reject = "Use AbortPolicy, and answer 503 when it throws.";
    return switch (job.fate()) {
      case QUEUED -> leftBehind(job, "were still queued on " + pool);
      case RUNNING ->
          waitsOnOwnPool(job)
              ? new Why(
                  "were waiting for subtasks queued behind them on their own " + pool,
                  "Run subtasks inline or on a separate pool.")
              : leftBehind(job, "were still running on " + pool);
      case DRAINED ->
          new Why(
              "were returned by shutdownNow() on %s %s and never recorded"
                  .formatted(pool, evidence.when(job.ended())),
              "Persist or fail the tasks that shutdownNow() returns.");
      case THREW, RETURNED, CALLER_RAN -> ranWithoutOutcome(job, pool);
      case CANCELLED ->
          new Why(
              "were cancelled on " + pool + " before they started",
              "Persist or fail each task that is cancelled.");
      case EVICTED -> new Why("were pushed out of " + pool + " by DiscardOldestPolicy", reject);
      case DISCARDED -> new Why("were discarded by DiscardPolicy on " + pool, reject);
      case DROPPED_AFTER_SHUTDOWN ->
          new Why(
              "were dropped by %s on %s after shutdown()"
                  .formatted(ledger.pool(job).policy(), pool),
              reject);
      case REFUSED ->
          new Why(
              "were refused by " + pool + ", yet answered as accepted",
              "Answer 503 when the pool refuses a task.");
      case HANDLED ->
          new Why(
              "went to the rejection handler %s of %s and never ran"
                  .formatted(ledger.pool(job).policy(), pool),
              reject);
    };
  }

  private Why ranWithoutOutcome(Job job, String pool) {
    String threw = job.error() == null ? "" : " threw " + job.error();
    if (job.interrupted() != NEVER) {
      return new Why(
          "were interrupted on %s %s,%s and recorded nothing"
              .formatted(
                  pool, evidence.when(job.interrupted()), threw.isEmpty() ? " returned" : threw),
          "Hand back or fail a task that is interrupted.");
    }
    boolean stopping = job.ended() != NEVER && job.ended() >= evidence.signal();
    String fix =
        stopping
            ? "Close what tasks use only after the pool has terminated, and record every failure."
            : "Catch a task's exceptions and record it as failed: submit() keeps them in a Future"
                + " that nobody reads.";
    return new Why(
        "ran on %s%s,%s and recorded nothing"
            .formatted(
                pool, stopping ? " during shutdown" : "", threw.isEmpty() ? " returned" : threw),
        fix);
  }

  private Why leftBehind(Job job, String where) {
    History history = evidence.history();
    Pool pool = ledger.pool(job);
    Exit exit = history.exit();
    if (exit == null) {
      return new Why(
          where + " at the end, with no progress",
          "Find what blocks the workers. If tasks are only slow, raise settle.");
    }
    if (exit.at() < evidence.signal()) {
      return new Why(
          where + " when the target " + (exit.outOfMemory() ? "ran out of memory" : "died"),
          "Bound the queue, and reject what does not fit.");
    }
    if (evidence.crashTest()) {
      return new Why(where + " at SIGKILL, and were held only in memory", DURABLE);
    }
    boolean killed = history.timeOf(Mark.Kind.KILLED) != NEVER;
    String how =
        where
            + " when the target "
            + (killed ? "was killed " : "exited ")
            + evidence.when(exit.at());
    if (pool.kind() == Pool.Kind.COMMON) {
      return new Why(
          how + "; nothing waits for its daemon threads",
          "Run blocking work on a bounded pool of your own, and drain it at shutdown.");
    }
    if (pool.closed() == NEVER) {
      return new Why(
          how + "; the pool was never shut down",
          killed
              ? "Make sure that the signal reaches the service, and that it then shuts the pool"
                    + " down."
              : "On the signal, shut the pool down and wait for it.");
    }
    return killed
        ? new Why(
            how + (pool.shutdownNow() == NEVER ? "; shutdownNow() was never called" : ""),
            "End the drain before the grace does: call shutdownNow() and hand back what is left.")
        : new Why(
            how + "; it did not wait for the pool to terminate",
            "Call awaitTermination() after shutdown(), and hand back what is left.");
  }

  /** The job that best explains a loss: the first that did not simply return. */
  private @Nullable Job telling(int task) {
    List<Job> jobs = ledger.jobs(task);
    return jobs.stream()
        .filter(job -> job.fate() != Job.Fate.RETURNED || job.interrupted() != NEVER)
        .findFirst()
        .orElse(jobs.isEmpty() ? null : jobs.get(jobs.size() - 1));
  }

  private boolean waitsOnOwnPool(Job job) {
    return job.fate() == Job.Fate.RUNNING
        && ledger.jobs(job.task()).stream()
            .anyMatch(other -> other.pool() == job.pool() && other.fate() == Job.Fate.QUEUED);
  }

  /** A fault that cut a dependency off at this time. */
  private Optional<String> faultAt(long time) {
    Set<String> cuts =
        Set.of(
            new Effect.Down().describe(),
            new Effect.Blackhole().describe(),
            new Effect.Reset().describe());
    return evidence.history().faults().stream()
        .filter(fault -> cuts.contains(fault.effect()))
        .filter(fault -> fault.began() <= time && time <= fault.ended())
        .map(fault -> "the fault \"" + fault.effect() + "\" on " + fault.target())
        .findFirst();
  }
}
