package dev.lastcall.check;

import static dev.lastcall.history.Micros.NEVER;
import static dev.lastcall.history.Micros.micros;
import static java.util.Objects.requireNonNull;

import dev.lastcall.history.Answer;
import dev.lastcall.history.Job;
import dev.lastcall.history.Occupancy;
import dev.lastcall.history.Span;
import dev.lastcall.history.Task;
import dev.lastcall.scenario.Expect;
import dev.lastcall.scenario.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Before the signal, rejections are few enough, quick enough, and come only when it is full. */
record BoundedRejections(Evidence evidence) implements Check {

  @Override
  public Optional<String> off() {
    Expect.Rejections limits = evidence.expect().rejections();
    return limits != null
            && limits.max() >= 1
            && limits.within() == null
            && evidence.expect().capacity() == null
        ? Optional.of("expect.rejections allows every rejection")
        : Check.unless(limits, "expect.rejections");
  }

  @Override
  public Result judge() {
    Expect.Rejections limits = requireNonNull(evidence.expect().rejections());
    long offered = offered(evidence);
    int[] rejected = rejected(evidence).toArray();
    List<Result> results = new ArrayList<>();
    results.add(share(rejected, offered, limits.max()));
    if (limits.within() != null) {
      speed(limits, rejected.length).ifPresent(results::add);
    }
    Integer capacity = evidence.expect().capacity();
    // A broker rejects by the length of its queue, whatever the target holds.
    if (capacity != null && !evidence.workload().carrier().isBroker()) {
      room(rejected, capacity).ifPresent(results::add);
    }
    return Result.worst(results);
  }

  private static long offered(Evidence life) {
    long signal = life.mayClose();
    return life.tasks(task -> task.answered() < signal).count();
  }

  private static IntStream rejected(Evidence life) {
    long signal = life.mayClose();
    return life.tasks(task -> task.answer() == Answer.REJECTED && task.answered() < signal);
  }

  private Result share(int[] rejected, long offered, double max) {
    if (offered == 0) {
      return Result.inconclusive("no task was answered before the signal", "Move stop.at later.");
    }
    String observed =
        "%s of %s tasks (%s) were rejected%s; at most %s may be"
            .formatted(
                rejected.length,
                offered,
                Words.percent((double) rejected.length / offered),
                evidence.mayClose() == NEVER
                        || (evidence.isReplica() && !evidence.view().stoppedUnderLoad())
                    ? ""
                    : " before the signal",
                Words.percent(max));
    Bounds count = evidence.pauses().countUnderLoad(evidence.answers(rejected));
    long allowed =
        Allowance.of(evidence, max, BoundedRejections::offered, each -> rejected(each).count());
    return Result.unless(count.within(allowed), () -> tooMany(observed))
        .orElse(Result.pass(observed));
  }

  private Result tooMany(String observed) {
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

  private Optional<Result> speed(Expect.Rejections limits, int rejected) {
    long within = micros(requireNonNull(limits.within()));
    int[] slow =
        evidence
            .tasks()
            .filter(t -> evidence.task(t).answer() == Answer.REJECTED || callerRan(t))
            .filter(t -> waited(t).atMost() > within)
            .toArray();
    if (slow.length == 0 && rejected == 0 && limits.max() > 0) {
      return Optional.of(
          Result.tooEasy(
              "nothing was rejected, so the speed of rejections was not tested",
              "Raise the load, or remove expect.rejections.within."));
    }
    Bounds worst = Bounds.greatest(Arrays.stream(slow).mapToObj(this::waited));
    int[] surely = Arrays.stream(slow).filter(t -> waited(t).atLeast() > within).toArray();
    Bounds count = evidence.pauses().countUnderLoad(evidence.answers(surely));
    return Result.unless(
        new Bounds(count.atLeast(), slow.length).within(0),
        () -> tooSlow(slow, worst.atMost(), within));
  }

  private Result tooSlow(int[] slow, long worst, long within) {
    long ran = Arrays.stream(slow).filter(this::callerRan).count();
    return Result.fail(
            "%s that found no room waited up to %s for an answer; the limit is %s"
                .formatted(Words.count(slow.length, "task"), Words.time(worst), Words.time(within)),
            ran > 0
                ? "Reject without blocking: use AbortPolicy, and answer "
                    + evidence.workload().carrier().notNow()
                    + " when it throws."
                : "Reject before anything that can block, and keep request threads free.")
        .detailIf(ran > 0, "CallerRunsPolicy ran " + ran + " on request threads, stalling them")
        .detail(evidence.examples(slow))
        .stacks(new Stacks(evidence).ofRequests(slow));
  }

  /** A client waits from when its task was due. The target answers for the time since it left. */
  private Bounds waited(int index) {
    Task task = evidence.task(index);
    long until = Math.min(task.answered(), evidence.mayClose());
    return new Bounds(
        evidence.pauses().between(task.dispatched(), until).atLeast(), until - task.due());
  }

  private boolean callerRan(int task) {
    return evidence.work(task).stream().anyMatch(job -> job.fate() == Job.Fate.CALLER_RAN);
  }

  private Optional<Result> room(int[] rejected, int capacity) {
    int busy = (int) Math.ceil(evidence.tolerances().roomy() * capacity);
    int[] needless = withFewerThan(busy, evidence, Backlog.perhapsBusy(evidence), rejected);
    if (needless.length == 0 && rejected.length > 0 && !seenBusy(rejected, busy)) {
      return Optional.of(
          Result.inconclusive(
              "the target was never seen to hold %s of its %s tasks as it rejected one"
                  .formatted(busy, capacity),
              "Hold the tasks with a slow dependency, so that the backlog stands still while it is"
                  + " read."));
    }
    return Result.unless(
        evidence.pauses().countUnderLoad(evidence.answers(needless)).within(0),
        () ->
            Result.fail(
                    "%s rejected while there was room: fewer than %s of %s places were taken"
                        .formatted(Words.were(needless.length, "task"), busy, capacity),
                    "Reject only when the pool is full, and give back a place when its task ends.")
                .detail("the first " + evidence.when(evidence.task(needless[0]).due()))
                .detail(evidence.examples(needless)));
  }

  /** Whether, at some rejection, so many tasks were surely still without an outcome. */
  private boolean seenBusy(int[] rejected, int busy) {
    IntFunction<Span> unwritten =
        task -> new Span(evidence.task(task).sent(), evidence.times().written(task).atLeast());
    Occupancy outside =
        Occupancy.of(
            Stream.concat(
                evidence.tasks(Answer.ACCEPTED).mapToObj(unwritten),
                evidence.isReplica() ? evidence.view().seenTakenOver() : Stream.empty()));
    return Arrays.stream(rejected)
        .mapToObj(evidence::task)
        .anyMatch(
            task ->
                outside.peak(task.sent(), task.answered()) >= busy
                    || evidence.backlog().peak(task.sent(), task.answered()) >= busy);
  }

  /** The tasks during whose whole request the target surely held fewer than so many. */
  static int[] withFewerThan(int busy, Evidence evidence, Occupancy atMost, int[] tasks) {
    Spans full = new Spans(atMost.atLeast(busy));
    long margin = evidence.tolerances().timer();
    return Arrays.stream(tasks)
        .filter(
            t ->
                full.overlap(evidence.task(t).sent() - margin, evidence.task(t).answered() + margin)
                    == 0)
        .toArray();
  }
}
