package dev.lastcall.check;

import static dev.lastcall.history.Micros.NEVER;

import dev.lastcall.history.Exit;
import dev.lastcall.history.Job;
import dev.lastcall.history.Ledger;
import dev.lastcall.history.Sighting;
import dev.lastcall.history.StackSample;
import dev.lastcall.scenario.Effect;
import dev.lastcall.scenario.State;
import dev.lastcall.scenario.Words;
import dev.lastcall.verdict.Loss;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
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
    if (evidence.task(task).endedEarly()) {
      return new Key(null, -1, null, new EarlyEnd(evidence, task).why().how());
    }
    if (byBroker(task)) {
      return new Key(null, -1, null, new MessageLoss(evidence, task).key() + unlisted(task));
    }
    Job job = telling(task);
    if (ledger.state(task) != null || job == null) {
      return new Key(ledger.state(task), -1, null, unlisted(task));
    }
    String thrown = job.error() == null ? "" : job.error().split(":", 2)[0];
    String variant = thrown + (job.interrupted() != NEVER) + waitsOnOwnPool(job) + unlisted(task);
    return new Key(null, job.pool(), job.fate(), variant);
  }

  Loss explain(List<Integer> tasks) {
    Why why = why(tasks);
    return new Loss(why.how + unlisted(tasks.get(0)), why.fix, List.copyOf(tasks));
  }

  /** Where the work of tasks that were lost in one way last was. */
  List<StackSample> stacks(List<Integer> tasks) {
    Set<Integer> lost = Set.copyOf(tasks);
    Predicate<Job> stuck =
        job ->
            job.fate() == Job.Fate.RUNNING
                && job.started() < evidence.signal()
                && lost.contains(job.task())
                && evidence.work(job.task()).contains(job);
    if (evidence.deliveries().left(tasks.get(0)) && evidence.work(tasks.get(0)).isEmpty()) {
      return new Stacks(evidence).ofRequests(tasks.stream().mapToInt(task -> task).toArray());
    }
    return suspect(tasks).map(Suspect::stacks).orElseGet(() -> new Stacks(evidence).ofJobs(stuck));
  }

  /** What became of some tasks, as in {@link Loss}, and what to do about it. */
  record Why(String how, String fix) {}

  private Why why(List<Integer> tasks) {
    int task = tasks.get(0);
    if (evidence.task(task).endedEarly()) {
      return new EarlyEnd(evidence, task).why();
    }
    if (byBroker(task)) {
      Why told =
          new MessageLoss(evidence, task)
              .why(job -> byFate(task, job, PoolView.quoted(ledger.pool(job))));
      return suspect(tasks)
          .filter(suspect -> ledger.state(task) == null && !evidence.deliveries().left(task))
          .map(suspect -> new Why(told.how + "; " + suspect.describe(), told.fix))
          .orElse(told);
    }
    Why seen = seen(task);
    return suspect(tasks)
        .map(suspect -> new Why(seen.how + "; " + suspect.describe(), suspect.fix()))
        .orElseGet(() -> unexplained(task, seen));
  }

  /** Whether a task is a message that the target had not saved in a store of its own. */
  private boolean byBroker(int task) {
    Deliveries deliveries = evidence.deliveries();
    return deliveries.isMessage(task)
        && (ledger.state(task) == null || deliveries.outlivedFirstLife(task));
  }

  private Why seen(int task) {
    if (ledger.state(task) != null && evidence.isReplica() && evidence.life().exit() == null) {
      return new Why(
          "were left on record by a replica that went on running, and none finished them",
          "See that the work goes on when the replica that led or owned it is gone. If it takes"
              + " longer than "
              + Words.time(evidence.history().plan().settle())
              + ", raise settle.");
    }
    if (ledger.state(task) != null && evidence.isReplica()) {
      return new Why(
          "were left on record, and no other replica finished them",
          "Give up each claim before exiting, and let every replica, of either version, look for"
              + " such tasks while it runs. If that takes longer than "
              + Words.time(evidence.history().plan().settle())
              + ", raise settle.");
    }
    if (ledger.state(task) != null) {
      return new Why(
          "were handed back, and the restart never finished them",
          "Take up every handed-back task at start. If that takes longer than "
              + Words.time(evidence.history().plan().settle())
              + ", raise settle.");
    }
    Job job = telling(task);
    if (job == null) {
      return new Why(
          "had no outcome " + new LeftAtExit(evidence).ending(),
          evidence.crashTest() ? DURABLE : "Finish, fail or persist every task that is accepted.");
    }
    Why why = byFate(task, job, PoolView.quoted(ledger.pool(job)));
    return outageAt(job).map(fault -> new Why(why.how + ", during " + fault, DURABLE)).orElse(why);
  }

  private Why unexplained(int task, Why seen) {
    if (ledger.state(task) != null || telling(task) != null) {
      return seen;
    }
    if (ExitInGrace.neverSignalled(evidence)) {
      return new Why(seen.how + "; the JVM never got the signal", ExitInGrace.EXEC);
    }
    String gap = evidence.probe().gap();
    return new Why(
        seen.how
            + "; the cause is not known, because "
            + (gap != null ? gap : "they reached no pool that the probe follows"),
        diedOfTheSignal()
            ? "It exited as a program does that has no handler for %s. Handle that signal, and if a script starts the program, use exec. %s"
                .formatted(evidence.signalName(), seen.fix)
            : seen.fix);
  }

  /** Without a handler a program ends at once, with 128 plus the signal's number. */
  private boolean diedOfTheSignal() {
    Exit exit = evidence.life().exit();
    return exit != null
        && !evidence.crashTest()
        && exit.code() > 128
        && exit.at() >= evidence.signal()
        && exit.at() <= evidence.delivered() + evidence.tolerances().timer();
  }

  /** Where the ids' trail ends with nothing wrong, the work may have gone on without them. */
  private Optional<Suspect> suspect(List<Integer> tasks) {
    int task = tasks.get(0);
    if (ledger.state(task) != null) {
      return evidence.laterLives().stream()
          .findFirst()
          .flatMap(life -> Suspect.of(life, tasks.size()));
    }
    return evidence.work(task).stream().allMatch(Job::ranWhole)
        ? Suspect.of(evidence, tasks.size())
        : Optional.empty();
  }

  private String unlisted(int task) {
    return ledger.sightings(task, Sighting.Kind.UNLISTED_STATE).stream()
        .findFirst()
        .map(Sighting::text)
        .map("; their state was left as \"%s\", which outcomes.states does not list"::formatted)
        .orElse("");
  }

  private Why byFate(int task, Job job, String pool) {
    String notNow = ledger.workload(task).carrier().notNow();
    String reject = "Use AbortPolicy, and answer " + notNow + " when it throws.";
    String policy = ledger.pool(job).policy();
    boolean closed = ledger.pool(job).closed() <= job.ended();
    return switch (job.fate()) {
      case QUEUED -> new LeftAtExit(evidence).explain(job, "were still queued on " + pool);
      case RUNNING ->
          waitsOnOwnPool(job)
              ? new Why(
                  "were waiting for subtasks queued behind them on their own " + pool,
                  "Run subtasks inline or on a separate pool.")
              : new LeftAtExit(evidence).explain(job, "were still running on " + pool);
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
          new Why("were dropped by %s on %s after shutdown()".formatted(policy, pool), reject);
      case REFUSED ->
          new Why(
              "were refused by "
                  + pool
                  + (closed ? " after it was shut down" : "")
                  + ", yet answered as accepted",
              job.origin().parent() != Job.NONE && closed
                  ? "Shut a pool down only after those that feed it have terminated."
                  : "Answer " + notNow + " when the pool refuses a task.");
      case HANDLED ->
          new Why(
              "went to the rejection handler %s of %s and never ran".formatted(policy, pool),
              reject);
    };
  }

  private Why ranWithoutOutcome(Job job, String pool) {
    String ended = job.error() == null ? "returned" : "threw " + job.error();
    String silent = ", " + ended + " and recorded nothing";
    if (job.interrupted() != NEVER) {
      return new Why(
          "were interrupted on " + pool + " " + evidence.when(job.interrupted()) + silent,
          "Hand back or fail a task that is interrupted.");
    }
    boolean stopping = job.ended() != NEVER && job.ended() >= evidence.signal();
    String fix =
        job.error() == null
            ? "The job ended normally, so its outcome was skipped, kept in a buffer or passed on."
                + " Record every failure, and flush what is buffered before exiting."
            : stopping
                ? "Close what tasks use only after the pool has terminated, and record every"
                    + " failure."
                : "Catch every exception inside the task and record it as failed: a pool only logs"
                    + " one, or keeps it in a Future.";
    return new Why("ran on " + pool + (stopping ? " during shutdown" : "") + silent, fix);
  }

  /** The job that best explains a loss: the first of its work that did not simply return. */
  private @Nullable Job telling(int task) {
    List<Job> work = evidence.work(task);
    return work.stream()
        .filter(job -> !job.ranWhole())
        .findFirst()
        .orElse(work.isEmpty() ? null : work.get(work.size() - 1));
  }

  private boolean waitsOnOwnPool(Job job) {
    return job.fate() == Job.Fate.RUNNING
        && evidence.work(job.task()).stream()
            .anyMatch(other -> other.pool() == job.pool() && other.fate() == Job.Fate.QUEUED);
  }

  /**
   * A fault that had cut off the dependency which takes the outcomes, when a job could have written
   * one.
   */
  private Optional<String> outageAt(Job job) {
    Set<String> cuts =
        Set.of(
            new Effect.Down().describe(),
            new Effect.Blackhole().describe(),
            new Effect.Reset().describe());
    long time = Math.min(job.ended(), evidence.end());
    return evidence.history().faults().stream()
        .filter(fault -> job.fate().admitted() && job.fate() != Job.Fate.EVICTED)
        .filter(fault -> fault.target().equals(ledger.workload(job.task()).sight().dependency()))
        .filter(fault -> cuts.contains(fault.effect()) && fault.on(time, time))
        .map(fault -> "the fault \"" + fault.effect() + "\" on " + fault.target())
        .findFirst();
  }
}
