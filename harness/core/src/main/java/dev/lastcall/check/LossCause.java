package dev.lastcall.check;

import static dev.lastcall.history.Micros.NEVER;

import dev.lastcall.history.Job;
import dev.lastcall.history.Ledger;
import dev.lastcall.scenario.Effect;
import dev.lastcall.scenario.State;
import dev.lastcall.verdict.Loss;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Says how a task was lost, and what to do about it, from the last that the probe saw of it. */
final class LossCause {
  static final String DURABLE =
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

  /** What became of some tasks, as in {@link Loss}, and what to do about it. */
  record Why(String how, String fix) {}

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
          "had no outcome %s; the cause is not known, because %s"
              .formatted(
                  LeftAtExit.ending(evidence),
                  gap != null ? gap : "they reached no pool that the probe follows"),
          evidence.crashTest() ? DURABLE : "Finish, fail or persist every task that is accepted.");
    }
    Why why = byFate(job, PoolView.quoted(ledger.pool(job)));
    return faultAt(Math.min(job.ended(), evidence.end()))
        .map(f -> new Why(why.how + ", during " + f, DURABLE))
        .orElse(why);
  }

  private Why byFate(Job job, String pool) {
    String reject = "Use AbortPolicy, and answer 503 when it throws.";
    return switch (job.fate()) {
      case QUEUED -> LeftAtExit.explain(evidence, job, "were still queued on " + pool);
      case RUNNING ->
          waitsOnOwnPool(job)
              ? new Why(
                  "were waiting for subtasks queued behind them on their own " + pool,
                  "Run subtasks inline or on a separate pool.")
              : LeftAtExit.explain(evidence, job, "were still running on " + pool);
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
            : "Catch every exception inside the task and record it as failed: a pool only logs one,"
                + " or keeps it in a Future.";
    return new Why(
        "ran on %s%s,%s and recorded nothing"
            .formatted(
                pool, stopping ? " during shutdown" : "", threw.isEmpty() ? " returned" : threw),
        fix);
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
