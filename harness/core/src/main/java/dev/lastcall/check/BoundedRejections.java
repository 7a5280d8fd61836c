package dev.lastcall.check;

import static dev.lastcall.history.Micros.NEVER;
import static dev.lastcall.history.Micros.micros;
import static java.util.Objects.requireNonNull;

import dev.lastcall.history.Answer;
import dev.lastcall.history.Job;
import dev.lastcall.history.Task;
import dev.lastcall.scenario.Expect;
import dev.lastcall.scenario.Words;
import dev.lastcall.verdict.Verdict;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Before the signal, rejections are few enough, quick enough, and come only when it is full. */
final class BoundedRejections implements Check {
  /** Below this part of the capacity there is clearly room. */
  private static final double ROOMY = 0.8;

  @Override
  public String id() {
    return "bounded-rejections";
  }

  @Override
  public boolean on(Evidence evidence) {
    return evidence.expect().rejections() != null;
  }

  @Override
  public Result judge(Evidence evidence) {
    Expect.Rejections limits = requireNonNull(evidence.expect().rejections());
    long signal = evidence.signal();
    long offered = evidence.tasks(task -> task.answered() < signal).count();
    int[] rejected =
        evidence
            .tasks(task -> task.answer() == Answer.REJECTED && task.answered() < signal)
            .toArray();
    List<Result> results = new ArrayList<>();
    results.add(share(evidence, rejected.length, offered, limits.max()));
    if (limits.within() != null) {
      speed(evidence, limits, rejected.length).ifPresent(results::add);
    }
    Integer capacity = evidence.expect().capacity();
    if (capacity != null) {
      room(evidence, rejected, capacity).ifPresent(results::add);
    }
    Result worst = Result.worst(results);
    // A driver that catches up sends a burst that the scenario did not ask for.
    return worst.verdict() == Verdict.FAIL && DriverLag.of(evidence).isPresent()
        ? worst.excused()
        : worst;
  }

  private static Result share(Evidence evidence, int rejected, long offered, double max) {
    if (offered == 0) {
      return Result.inconclusive("no task was answered before the signal", "Move stop.at later.");
    }
    String observed =
        "%s of %s tasks (%s) were rejected%s; at most %s may be"
            .formatted(
                rejected,
                offered,
                Words.percent((double) rejected / offered),
                evidence.signal() == NEVER ? "" : " before the signal",
                Words.percent(max));
    if (rejected <= max * offered + 1e-9) {
      return Result.pass(observed);
    }
    PoolView view = new PoolView(evidence);
    List<String> others = view.sharedWith();
    return others.isEmpty()
        ? Result.fail(observed, "Add workers or queue room, or make tasks faster.")
        : Result.fail(observed, "Give each workload a pool of its own.")
            .detail(
                view.names()
                    + " is shared with workload \""
                    + String.join("\", \"", others)
                    + "\"");
  }

  private static Optional<Result> speed(Evidence evidence, Expect.Rejections limits, int rejected) {
    long within = micros(requireNonNull(limits.within()));
    int[] slow =
        evidence
            .tasks()
            .filter(t -> evidence.task(t).answer() == Answer.REJECTED || callerRan(evidence, t))
            .filter(t -> waited(evidence, t) > within)
            .toArray();
    if (slow.length == 0) {
      return rejected > 0 || limits.max() == 0
          ? Optional.empty()
          : Optional.of(
              Result.tooEasy(
                  "nothing was rejected, so the speed of rejections was not tested",
                  "Raise the load, or remove expect.rejections.within."));
    }
    long ran = Arrays.stream(slow).filter(t -> callerRan(evidence, t)).count();
    long worst = Arrays.stream(slow).mapToLong(t -> waited(evidence, t)).max().orElseThrow();
    Result failure =
        Result.fail(
                "%s that found no room waited up to %s for an answer; the limit is %s"
                    .formatted(
                        Words.count(slow.length, "task"), Words.time(worst), Words.time(within)),
                "Reject without blocking: use AbortPolicy, and keep request threads free.")
            .details(
                ran == 0
                    ? List.of()
                    : List.of("CallerRunsPolicy ran " + ran + " on request threads, stalling them"))
            .detail(evidence.examples(slow));
    boolean targets = Arrays.stream(slow).anyMatch(t -> waitedOnTarget(evidence, t) > within);
    return Optional.of(targets ? failure : failure.excused());
  }

  private static long waited(Evidence evidence, int index) {
    Task task = evidence.task(index);
    return Math.min(task.answered(), evidence.signal()) - task.due();
  }

  private static long waitedOnTarget(Evidence evidence, int index) {
    Task task = evidence.task(index);
    long until = Math.min(task.answered(), evidence.signal());
    return until - task.dispatched() - evidence.stalled(task.dispatched(), until);
  }

  private static boolean callerRan(Evidence evidence, int task) {
    return evidence.ledger().jobs(task).stream().anyMatch(job -> job.fate() == Job.Fate.CALLER_RAN);
  }

  private static Optional<Result> room(Evidence evidence, int[] rejected, int capacity) {
    int busy = (int) Math.ceil(ROOMY * capacity);
    Spans full = new Spans(evidence.backlog().atMost().atLeast(busy));
    int[] needless =
        Arrays.stream(rejected)
            .filter(
                index -> {
                  Task task = evidence.task(index);
                  return full.overlap(
                          task.sent() - Evidence.JITTER, task.answered() + Evidence.JITTER)
                      == 0;
                })
            .toArray();
    if (needless.length == 0) {
      return Optional.empty();
    }
    return Optional.of(
        Result.fail(
                "%s rejected while there was room: fewer than %s of %s places were taken"
                    .formatted(Words.were(needless.length, "task"), busy, capacity),
                "Reject only when the pool is full, and give back a place when its task ends.")
            .detail("the first " + evidence.when(evidence.task(needless[0]).due()))
            .detail(evidence.examples(needless)));
  }
}
