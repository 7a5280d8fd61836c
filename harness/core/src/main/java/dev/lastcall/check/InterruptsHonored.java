package dev.lastcall.check;

import static dev.lastcall.history.Micros.NEVER;
import static dev.lastcall.history.Micros.micros;
import static java.util.Objects.requireNonNull;

import dev.lastcall.history.Job;
import dev.lastcall.history.Pool;
import dev.lastcall.history.Task;
import dev.lastcall.scenario.Words;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Tasks that outlast the drain window are interrupted, no sooner, and then end in time. */
final class InterruptsHonored implements Check {

  @Override
  public String id() {
    return "interrupts-honored";
  }

  @Override
  public boolean on(Evidence evidence) {
    return evidence.expect().interrupt() != null;
  }

  @Override
  public Result judge(Evidence evidence) {
    PoolView view = new PoolView(evidence);
    return view.blind().orElseGet(() -> judge(evidence, view));
  }

  private static Result judge(Evidence evidence, PoolView view) {
    long window = micros(requireNonNull(evidence.expect().interrupt()));
    List<Job> jobs =
        view.jobs()
            .filter(job -> job.started() != NEVER && endOf(evidence, job) >= evidence.signal())
            .toList();
    List<Job> interrupted =
        jobs.stream()
            .filter(j -> j.interrupted() != NEVER && j.interrupted() >= evidence.signal())
            .toList();
    List<Result> results = new ArrayList<>();
    outlived(evidence, interrupted, window).ifPresent(results::add);
    spared(evidence, jobs, window).ifPresent(results::add);
    early(evidence, interrupted).ifPresent(results::add);
    return results.isEmpty() ? honored(evidence, interrupted, window) : Result.worst(results);
  }

  private static Result honored(Evidence evidence, List<Job> interrupted, long window) {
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
    return Result.pass(
        "%s interrupted, and ended within %s; the limit is %s"
            .formatted(
                were(interrupted), Words.time(slowest(evidence, interrupted)), Words.time(window)));
  }

  private static Optional<Result> outlived(Evidence evidence, List<Job> interrupted, long window) {
    List<Job> stuck =
        interrupted.stream()
            .filter(job -> endOf(evidence, job) - job.interrupted() > window)
            .toList();
    if (stuck.isEmpty()) {
      return Optional.empty();
    }
    Result failure =
        naming(
            evidence,
            stuck,
            Result.fail(
                "%s still running %s after the interrupt; the limit is %s"
                    .formatted(
                        were(stuck), Words.time(slowest(evidence, stuck)), Words.time(window)),
                "Let InterruptedException end the task. A blocking socket or JDBC call ignores"
                    + " interrupts: give it a timeout shorter than the window."));
    boolean targets =
        stuck.stream()
            .anyMatch(
                job -> {
                  long end = endOf(evidence, job);
                  return end - job.interrupted() - evidence.stalled(job.interrupted(), end)
                      > window;
                });
    return Optional.of(targets ? failure : failure.excused());
  }

  private static Optional<Result> spared(Evidence evidence, List<Job> jobs, long window) {
    List<Job> spared =
        jobs.stream()
            .filter(
                job -> {
                  long drained = drainEnd(evidence, job);
                  long due = drained == NEVER ? NEVER : drained + window + Evidence.JITTER;
                  return (job.interrupted() == NEVER && job.ended() == NEVER)
                      || Math.min(job.interrupted(), endOf(evidence, job)) > due;
                })
            .toList();
    if (spared.isEmpty()) {
      return Optional.empty();
    }
    boolean never = spared.stream().allMatch(job -> job.interrupted() == NEVER);
    return Optional.of(
        naming(
            evidence,
            spared,
            Result.fail(
                were(spared)
                    + " left running and "
                    + (never ? "never interrupted" : "interrupted too late"),
                "Call shutdownNow() when the drain window ends.")));
  }

  private static Optional<Result> early(Evidence evidence, List<Job> interrupted) {
    // An interrupt before shutdownNow() is the service's own timeout on one task.
    List<Job> early =
        interrupted.stream()
            .filter(job -> job.interrupted() >= evidence.ledger().pool(job).shutdownNow())
            .filter(job -> drainEnd(evidence, job) != NEVER)
            .filter(job -> job.interrupted() < drainEnd(evidence, job) - Evidence.JITTER)
            .toList();
    if (early.isEmpty()) {
      return Optional.empty();
    }
    Pool pool = evidence.ledger().pool(early.get(0));
    return Optional.of(
        Result.fail(
                "%s interrupted before the drain window of %s had ended"
                    .formatted(were(early), Words.time(requireNonNull(evidence.expect().drain()))),
                "Call shutdown(), wait for the drain window, and only then call shutdownNow().")
            .detail(
                "shutdownNow() was called on %s %s"
                    .formatted(PoolView.quoted(pool), evidence.when(pool.shutdownNow()))));
  }

  private static Result naming(Evidence evidence, List<Job> jobs, Result failure) {
    int[] tasks =
        jobs.stream().mapToInt(Job::task).filter(t -> t != Task.NONE).distinct().toArray();
    String pool = "on " + PoolView.quoted(evidence.ledger().pool(jobs.get(0)));
    return failure
        .detail(tasks.length == 0 ? pool : pool + ", " + evidence.examples(tasks))
        .stacks(PoolView.stacks(evidence.history().probe(), Set.copyOf(jobs)::contains));
  }

  private static long drainEnd(Evidence evidence, Job job) {
    Duration drain = evidence.expect().drain();
    long closed = evidence.ledger().pool(job).closed();
    return drain == null || closed == NEVER ? NEVER : closed + micros(drain);
  }

  private static long slowest(Evidence evidence, List<Job> jobs) {
    return jobs.stream().mapToLong(j -> endOf(evidence, j) - j.interrupted()).max().orElseThrow();
  }

  private static long endOf(Evidence evidence, Job job) {
    return job.ended() != NEVER ? job.ended() : evidence.end();
  }

  private static String were(List<Job> jobs) {
    return Words.were(jobs.size(), "task");
  }
}
