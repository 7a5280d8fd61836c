package dev.lastcall.check;

import static dev.lastcall.history.Micros.NEVER;
import static dev.lastcall.history.Micros.micros;
import static java.util.Objects.requireNonNull;

import dev.lastcall.history.Answer;
import dev.lastcall.history.Job;
import dev.lastcall.history.Pool;
import dev.lastcall.history.Task;
import dev.lastcall.scenario.Words;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Tasks that outlast the drain window are interrupted, no sooner, and then end in time. */
record InterruptsHonored(Evidence evidence) implements Check {

  @Override
  public Optional<String> off() {
    return Check.unless(evidence.expect().interrupt(), "expect.interrupt");
  }

  @Override
  public Result judge() {
    PoolView view = new PoolView(evidence);
    return view.blind().orElseGet(() -> judge(view));
  }

  private Result judge(PoolView view) {
    long window = micros(requireNonNull(evidence.expect().interrupt()));
    List<Job> jobs = running(view);
    List<Job> interrupted =
        jobs.stream()
            .filter(j -> j.interrupted() != NEVER && j.interrupted() >= evidence.signal())
            .toList();
    List<Result> results = new ArrayList<>();
    outlived(interrupted, window).ifPresent(results::add);
    spared(view, jobs, window).ifPresent(results::add);
    early(view, interrupted).ifPresent(results::add);
    return results.isEmpty() ? honored(view, interrupted, window) : Result.worst(results);
  }

  /**
   * The work that ran after the signal. Where a pool only runs loops, the loops that were
   * interrupted.
   */
  private List<Job> running(PoolView view) {
    Stream<Job> jobs =
        view.work().findAny().isPresent()
            ? view.work()
            : evidence.probe().jobs().stream()
                .filter(job -> job.interrupted() != NEVER && view.judges(job.pool()));
    return jobs.filter(job -> job.started() != NEVER && endOf(job) >= evidence.signal()).toList();
  }

  private Result honored(PoolView view, List<Job> interrupted, long window) {
    if (interrupted.isEmpty()) {
      return Result.tooEasy(
          "no task was left to interrupt",
          "Make tasks outlast the drain window, with a delay fault on a dependency.");
    }
    if (interrupted.stream().anyMatch(job -> job.ended() == NEVER)) {
      return Result.inconclusive(
          "the target was gone before its interrupted tasks had ended or their window had passed",
          "After shutdownNow(), wait for the interrupt window with awaitTermination().");
    }
    RunTimes times = new RunTimes(evidence);
    boolean loops = view.work().findAny().isEmpty();
    if (interrupted.stream().noneMatch(job -> shortened(times, job)) || (loops && !cutATask())) {
      return Result.tooEasy(
          were(interrupted)
              + " interrupted and ended in time, but no interrupt was seen to shorten a task",
          "Make tasks last longer than the drain and interrupt windows together, with a delay fault"
              + " on a dependency.");
    }
    return view.unlessWorkWentOn(
        Result.pass(
            "%s interrupted, and ended within %s; the limit is %s"
                .formatted(
                    were(interrupted),
                    Words.time(slowest(interrupted).atMost()),
                    Words.time(window))));
  }

  /**
   * A task that went on to complete, or that ran as long as ever, may have swallowed its interrupt.
   */
  private boolean shortened(RunTimes times, Job job) {
    if (times.shorterThanUsual(job) && times.endedOnWaking(job)) {
      return true;
    }
    if (job.task() == Task.NONE) {
      return job.fate() == Job.Fate.THREW || !times.asLongAsUsual(job);
    }
    return !evidence.completedInFirstLife(job.task())
        && (job.fate() == Job.Fate.THREW || times.endedOnWaking(job) || !times.asLongAsUsual(job));
  }

  /** An idle loop ends at once on an interrupt, which shows nothing of a loop that holds a task. */
  private boolean cutATask() {
    return evidence.tasks(Answer.ACCEPTED).anyMatch(task -> !evidence.completedInFirstLife(task));
  }

  private Optional<Result> outlived(List<Job> interrupted, long window) {
    List<Job> stuck =
        interrupted.stream().filter(job -> endOf(job) - job.interrupted() > window).toList();
    Bounds slowest = slowest(stuck);
    return Result.unless(
        slowest.within(window),
        () ->
            failure(
                stuck,
                "still running %s after the interrupt; the limit is %s"
                    .formatted(Words.time(slowest.atMost()), Words.time(window)),
                "Let InterruptedException end the task. A blocking socket or JDBC call ignores"
                    + " interrupts: give it a timeout shorter than the window."));
  }

  private Optional<Result> spared(PoolView view, List<Job> jobs, long window) {
    Duration drain = evidence.expect().drain();
    long limit = drain == null ? NEVER - 1 : micros(drain) + window + evidence.tolerances().timer();
    Map<Integer, Long> closed = new HashMap<>();
    Function<Job, Bounds> untouchedFor =
        job -> {
          if (job.interrupted() == NEVER
              && job.ended() == NEVER
              && evidence.life().killed() == NEVER) {
            return Bounds.exactly(NEVER);
          }
          long from =
              closed.computeIfAbsent(
                  evidence.probe().runsOn(job),
                  pool -> evidence.intake().closed(view.pool(pool).closed()).atMost());
          return job.interrupted() == NEVER && job.ended() == NEVER
              ? evidence.pauses().unended(from, evidence.end())
              : evidence.pauses().between(from, Math.min(job.interrupted(), endOf(job)));
        };
    List<Job> spared =
        jobs.stream().filter(job -> untouchedFor.apply(job).atMost() > limit).toList();
    boolean never = spared.stream().allMatch(job -> job.interrupted() == NEVER);
    String what = "left running and " + (never ? "never interrupted" : "interrupted too late");
    return Result.unless(
        Bounds.greatest(spared.stream().map(untouchedFor)).within(limit),
        () -> failure(spared, what, "Call shutdownNow() when the drain window ends."));
  }

  private Optional<Result> early(PoolView view, List<Job> interrupted) {
    Duration drain = evidence.expect().drain();
    if (drain == null) {
      return Optional.empty();
    }
    long earliest = evidence.signal() + micros(drain) - evidence.tolerances().timer();
    // An interrupt before shutdownNow() is the service's own timeout on one task.
    List<Job> early =
        interrupted.stream()
            .filter(job -> job.task() != Task.NONE || view.work().findAny().isPresent())
            .filter(
                job ->
                    job.interrupted() >= view.pool(evidence.probe().runsOn(job)).shutdownNow()
                        && job.interrupted() < earliest)
            .toList();
    if (early.isEmpty()) {
      return Optional.empty();
    }
    Pool pool = view.pool(evidence.probe().runsOn(early.get(0)));
    return Optional.of(
        Result.fail(
                "%s interrupted before the drain window of %s had ended"
                    .formatted(were(early), Words.time(drain)),
                "Wait for the drain window, and only then call shutdownNow().")
            .detail(
                "shutdownNow() was called on %s %s"
                    .formatted(PoolView.quoted(pool), evidence.when(pool.shutdownNow()))));
  }

  private Result failure(List<Job> jobs, String what, String fix) {
    int[] tasks =
        jobs.stream().mapToInt(Job::task).filter(t -> t != Task.NONE).distinct().toArray();
    String pool = "on " + PoolView.quoted(evidence.pool(jobs.get(0)));
    return Result.fail(were(jobs) + " " + what, fix)
        .detail(tasks.length == 0 ? pool : pool + ", " + evidence.examples(tasks))
        .stacks(new Stacks(evidence).ofJobs(Set.copyOf(jobs)::contains));
  }

  private Bounds slowest(List<Job> jobs) {
    return Bounds.greatest(
        jobs.stream().map(job -> evidence.pauses().between(job.interrupted(), endOf(job))));
  }

  private long endOf(Job job) {
    return job.ended() != NEVER ? job.ended() : evidence.end();
  }

  private static String were(List<Job> jobs) {
    return Words.were(jobs.size(), "task");
  }
}
