package dev.lastcall.check;

import static dev.lastcall.history.Micros.NEVER;
import static dev.lastcall.history.Micros.micros;
import static java.util.Objects.requireNonNull;

import dev.lastcall.history.Exit;
import dev.lastcall.history.History;
import dev.lastcall.history.Job;
import dev.lastcall.history.Mark;
import dev.lastcall.history.Plan;
import dev.lastcall.history.ProbeEvidence;
import dev.lastcall.history.Task;
import dev.lastcall.scenario.Words;
import java.util.List;
import java.util.Map;

/** The target lives until the signal, and then exits cleanly before the grace ends. */
final class ExitInGrace implements Check {
  private static final Map<String, Integer> SIGNAL_NUMBERS =
      Map.of(
          "HUP", 1, "INT", 2, "QUIT", 3, "ABRT", 6, "KILL", 9, "USR1", 10, "USR2", 12, "TERM", 15,
          "WINCH", 28);

  @Override
  public String id() {
    return "exit-in-grace";
  }

  @Override
  public boolean perWorkload() {
    return false;
  }

  @Override
  public boolean on(Evidence evidence) {
    return evidence.history().plan().stop() != null || evidence.history().exit() != null;
  }

  @Override
  public Result judge(Evidence evidence) {
    Exit exit = requireNonNull(evidence.history().exit(), "the history has no exit");
    Plan.Ending stop = evidence.history().plan().stop();
    String ended = "code " + exit.code() + ", " + evidence.when(exit.at());
    if (exit.outOfMemory()) {
      return Result.fail(
          "the target ran out of memory, and ended with " + ended,
          "Bound every queue and pool, and reject what does not fit.");
    }
    if (stop == null || exit.at() < evidence.signal()) {
      return Result.fail(
          "the target died before any signal, with " + ended, "See the end of target.log.");
    }
    long grace = micros(stop.grace());
    long took = exit.at() - evidence.terminating();
    List<String> budget = budget(evidence, grace);
    if (evidence.history().timeOf(Mark.Kind.KILLED) <= exit.at() || took > grace) {
      return killed(evidence, grace).details(budget);
    }
    if (exit.code() != 0 && exit.code() != 128 + SIGNAL_NUMBERS.getOrDefault(stop.signal(), -128)) {
      return Result.fail(
          "the target exited with " + ended + "; a clean exit is 0, or 128 plus the signal",
          "See target.log for what failed during shutdown.");
    }
    if (!budget.isEmpty() && preStop(evidence) + windows(evidence) > grace) {
      return Result.fail(
              "preStop leaves less of the grace than the drain and interrupt windows need",
              "Raise terminationGracePeriodSeconds, or shorten preStop or the drain window.")
          .details(budget);
    }
    return InFlight.guard(
        evidence,
        Result.pass(
            "exited with code %s after %s of a %s grace"
                .formatted(exit.code(), Words.time(took), Words.time(grace))));
  }

  private static Result killed(Evidence evidence, long grace) {
    History history = evidence.history();
    ProbeEvidence probe = history.probe();
    String headline = "SIGKILL was needed: the target outlived its " + Words.time(grace) + " grace";
    boolean untouched =
        history.timeOf(Mark.Kind.NOT_READY) > evidence.terminating() + grace - Evidence.JITTER
            && probe.pools().stream()
                .noneMatch(p -> p.closed() != NEVER && p.closed() >= evidence.signal());
    if (untouched && history.timeOf(Mark.Kind.READY) != NEVER) {
      return Result.fail(
              headline,
              "If a shell or script starts the service, start it with exec: a shell as PID 1 keeps"
                  + " the signal. Otherwise handle the signal.")
          .detail("it showed no sign of " + evidence.signalName() + ": it stayed ready to the end");
    }
    List<Job> running =
        probe.jobs().stream()
            .filter(job -> job.task() != Task.NONE && job.fate() == Job.Fate.RUNNING)
            .toList();
    List<String> busy =
        running.stream()
            .map(job -> evidence.ledger().pool(job))
            .distinct()
            .map(
                pool ->
                    PoolView.quoted(pool)
                        + " was still running tasks"
                        + (pool.shutdownNow() == NEVER ? "; shutdownNow() was never called" : ""))
            .toList();
    return Result.fail(
            headline, "Bound every wait in the shutdown, so that together they fit in the grace.")
        .details(busy)
        .stacks(
            PoolView.stacks(
                probe, job -> job.task() != Task.NONE && job.fate() == Job.Fate.RUNNING));
  }

  /** How a preStop hook divided the grace, if there was one. */
  private static List<String> budget(Evidence evidence, long grace) {
    long preStop = preStop(evidence);
    if (preStop < Evidence.JITTER) {
      return List.of();
    }
    long windows = windows(evidence);
    return List.of(
        "budget: %s grace - %s preStop = %s after the signal"
                .formatted(Words.time(grace), Words.time(preStop), Words.time(grace - preStop))
            + (windows > 0 ? "; drain and interrupt need " + Words.time(windows) : ""));
  }

  private static long preStop(Evidence evidence) {
    return evidence.signal() - evidence.terminating();
  }

  private static long windows(Evidence evidence) {
    return evidence.history().plan().workloads().stream()
        .mapToLong(workload -> PoolTerminated.windows(workload.expect()))
        .max()
        .orElse(0);
  }
}
