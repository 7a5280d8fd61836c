package dev.lastcall.check;

import static dev.lastcall.history.Micros.NEVER;
import static dev.lastcall.history.Micros.micros;

import dev.lastcall.history.Answer;
import dev.lastcall.history.AppliedFault;
import dev.lastcall.history.Job;
import dev.lastcall.history.Ledger;
import dev.lastcall.history.Sight;
import dev.lastcall.history.Sighting;
import dev.lastcall.scenario.Expect;
import dev.lastcall.scenario.State;
import dev.lastcall.scenario.Words;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** The target gets work done: tasks complete unless something explains why not. */
record TasksSucceed(Evidence evidence) implements Check {

  @Override
  public Result judge() {
    long accepted = evidence.tasks(Answer.ACCEPTED).count();
    long completed = evidence.tasks(State.COMPLETED).count();
    int[] failed = evidence.tasks(State.FAILED).toArray();
    long late = evidence.tolerances().late();

    IntPredicate doubtful = task -> !excused(task, failedAt(task).atLeast(), late);
    int[] surely = unexcused().toArray();
    int[] perhaps =
        Arrays.stream(failed)
            .filter(doubtful.or(task -> Arrays.binarySearch(surely, task) >= 0))
            .toArray();
    long allowed =
        Allowance.of(
            evidence,
            evidence.expect().failed(),
            each -> each.tasks(Answer.ACCEPTED).count(),
            each -> new TasksSucceed(each).unexcused().count());
    Bounds count =
        evidence
            .pauses()
            .countUnderLoad(Arrays.stream(surely).mapToLong(evidence.ledger()::finished));
    List<Result> results = new ArrayList<>();
    Result.unless(count.within(allowed), () -> failure(surely, accepted, allowed))
        .ifPresent(results::add);
    if (surely.length <= allowed && perhaps.length > allowed) {
      results.add(
          Result.inconclusive(
                  Words.count(perhaps.length, "task")
                      + " failed, and the outcomes were read too seldom to tell whether a fault or"
                      + " the end of the drain had come by then",
                  "Read outcomes from the log, or make the query quicker.")
              .detail(evidence.examples(perhaps)));
    }
    new IdleRejections(evidence).failure().ifPresent(results::add);
    new StalledConsumer(evidence).doubt().ifPresent(results::add);
    failedByTheSignal(failed, allowed)
        .or(() -> new FailedSinceTheStop(evidence).doubt(failed, allowed))
        .filter(doubt -> surely.length == 0)
        .ifPresent(results::add);
    // What one replica did not complete, another may have.
    boolean others =
        evidence.isReplica() && evidence.run().tasks(State.COMPLETED).findAny().isPresent();
    if (completed == 0 && others) {
      results.add(
          Result.tooEasy("none of its tasks completed", "Leave some of the load free of faults."));
    } else if (accepted == 0) {
      results.add(NoLostTasks.NOTHING_ACCEPTED);
    } else if (completed == 0) {
      results.add(
          Result.inconclusive(
              "none of the " + accepted + " accepted tasks completed",
              "Leave some of the load free of faults, and let it finish before the stop or after a"
                  + " restart."));
    }
    String summary = "%s of %s accepted tasks completed".formatted(completed, accepted);
    String excuse = " failed under a fault, after the drain window or within expect.failed";
    results.add(Result.pass(summary + (failed.length == 0 ? "" : "; " + failed.length + excuse)));
    return Result.worst(results);
  }

  private IntStream unexcused() {
    return evidence.tasks(State.FAILED).filter(task -> !excused(task, failedAt(task).atMost(), 0));
  }

  /**
   * A fault under which every task had completed is an unlikely reason to fail just at the signal.
   */
  private Optional<Result> failedByTheSignal(int[] failed, long allowed) {
    long signal = evidence.signal();
    Duration drain = evidence.expect().drain();
    long late = evidence.tolerances().late();
    int[] atOnce =
        Arrays.stream(failed)
            .filter(
                task ->
                    failedAt(task).atLeast() - late <= evidence.delivered()
                        || givenUpAsItStopped(task))
            .toArray();
    List<AppliedFault> faults =
        evidence.history().faults().stream().filter(fault -> fault.on(signal, signal)).toList();
    long allOn = faults.stream().mapToLong(AppliedFault::began).max().orElse(Long.MIN_VALUE);
    boolean harmless =
        signal != NEVER
            && Arrays.stream(failed).allMatch(task -> evidence.ledger().finished(task) >= signal)
            && evidence
                .tasks(State.COMPLETED)
                .filter(task -> evidence.ledger().finished(task) < signal)
                .anyMatch(task -> evidence.task(task).sent() >= allOn);
    return harmless
            && atOnce.length > Math.max(1, allowed)
            && (drain == null || micros(drain) > late)
        ? Optional.of(
            Result.inconclusive(
                    Words.count(atOnce.length, "task")
                        + (evidence.workload().carrier().isBroker()
                            ? " failed as the target stopped"
                            : " failed just at the signal")
                        + ", under a fault that had failed none before it",
                    (evidence.workload().carrier().isBroker()
                            ? "Give an unfinished message back to the broker, and do not"
                                + " dead-letter it."
                            : "Do not let the signal cancel work that has begun.")
                        + " To be sure of the cause, end the fault before the stop.")
                .detail(evidence.examples(atOnce)))
        : Optional.empty();
  }

  /**
   * Whether a task that failed at this time had met a fault, or had been given up after the drain.
   */
  private boolean excused(int task, long failed, long faultMargin) {
    Expect expect = evidence.expect();
    long sent =
        evidence.task(task).sent() - (expect.recovery() == null ? 0 : micros(expect.recovery()));
    boolean underFault =
        evidence.history().faults().stream()
            .anyMatch(fault -> fault.touched() && fault.on(sent, failed + faultMargin));
    return underFault
        || new AimedStop(evidence).timedOut(task, failedAt(task))
        || (expect.drain() != null
            && evidence.signal() != NEVER
            && failed >= evidence.signal() + micros(expect.drain()) - evidence.tolerances().timer()
            && beforeRestart(task));
  }

  /** A status URL is read only after the restart, whenever its task failed. */
  private boolean beforeRestart(int task) {
    boolean readLate =
        evidence.workload().sight().kind() == Sight.Kind.STATUS
            && evidence.ledger().outcomes(task).get(0).state() == State.FAILED;
    return evidence.ledger().finishedInFirstLife(task)
        || (readLate && evidence.times().written(task).atLeast() < evidence.history().restarted());
  }

  /** When a task failed. The end of its work dates that better than a reading does. */
  private Bounds failedAt(int task) {
    Bounds written = evidence.times().written(task);
    long ended = evidence.work(task).stream().mapToLong(Job::ended).max().orElse(NEVER);
    if (ended == NEVER || !beforeRestart(task)) {
      return written;
    }
    return new Bounds(
        Math.max(written.atLeast(), Math.min(ended, written.atMost())), written.atMost());
  }

  private Result failure(int[] failed, long accepted, long allowed) {
    long first = Arrays.stream(failed).mapToLong(evidence.ledger()::finished).min().orElseThrow();
    long restarted = evidence.history().restarted();
    String fix;
    List<String> takenOver = failedElsewhere(failed);
    if (!takenOver.isEmpty()) {
      fix =
          "See target.log for why. Every replica, of either version, must be able to finish what"
              + " another has saved.";
    } else if (first < evidence.signal() || first > restarted) {
      fix =
          "See target.log for why. If some tasks are meant to fail, allow a share with"
              + " expect.failed.";
    } else if (evidence.expect().drain() == null) {
      fix =
          "Finish them or hand them back. If the target may give tasks up after a while, state that"
              + " time as expect.drain.";
    } else {
      fix = "Give a task up only once the drain window has ended, or hand it back.";
    }
    return Result.fail(
            "%s of %s accepted tasks failed with no fault on; %s may"
                .formatted(failed.length, accepted, allowed == 0 ? "none" : allowed),
            fix)
        .detail(
            "the first was seen "
                + (first > restarted && !evidence.isReplica()
                    ? "after the restart"
                    : evidence.when(first)))
        .details(takenOver)
        .details(
            Arrays.stream(failed)
                .mapToObj(evidence::work)
                .flatMap(List::stream)
                .filter(job -> job.error() != null)
                .limit(1)
                .map(
                    job ->
                        "one threw " + job.error() + " on " + PoolView.quoted(evidence.pool(job)))
                .toList())
        .details(
            Arrays.stream(failed)
                .mapToObj(task -> evidence.ledger().sightings(task, Sighting.Kind.DEAD_LETTERED))
                .flatMap(List::stream)
                .limit(1)
                .map(letter -> "one was dead-lettered to " + letter.text())
                .toList())
        .detail(evidence.examples(failed));
  }

  private List<String> failedElsewhere(int[] failed) {
    if (!evidence.isReplica()) {
      return List.of();
    }
    Ledger run = evidence.run().ledger();
    return Holders.counted(
        Arrays.stream(failed)
            .filter(task -> !evidence.ledger().finishedInFirstLife(task))
            .map(task -> evidence.view().tasks()[task])
            .boxed()
            .flatMap(
                task ->
                    run.outcomes(task).stream().filter(it -> it.state() == State.FAILED).limit(1))
            .map(it -> new Holders(run).story(it.task(), "failed", it.seen(), it.life())));
  }

  /** Its broker would have kept a message, so only a stated drain window lets a stop fail it. */
  private boolean givenUpAsItStopped(int task) {
    Duration drain = evidence.expect().drain();
    return evidence.deliveries().isMessage(task)
        && failedAt(task).atLeast() < evidence.end() + evidence.tolerances().late()
        && (drain == null
            || failedAt(task).atMost() + evidence.tolerances().timer()
                < evidence.signal() + micros(drain));
  }
}
