package dev.lastcall.check;

import static dev.lastcall.history.Micros.NEVER;
import static dev.lastcall.history.Micros.micros;

import dev.lastcall.history.Exit;
import dev.lastcall.history.History;
import dev.lastcall.history.Job;
import dev.lastcall.history.Mark;
import dev.lastcall.history.Plan;
import dev.lastcall.history.Pool;
import dev.lastcall.history.StackSample;
import dev.lastcall.history.Vitals;
import dev.lastcall.scenario.Words;
import dev.lastcall.verdict.Verdict;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The target lives until the signal, and then exits cleanly before the grace ends. */
record ExitInGrace(Evidence evidence) implements Check {

  static final String EXEC =
      "If a shell or script starts the service, start it with exec: a shell as PID 1 keeps the"
          + " signal.";

  private static final Map<String, Integer> SIGNAL_NUMBERS =
      Map.of(
          "HUP", 1, "INT", 2, "QUIT", 3, "ABRT", 6, "KILL", 9, "USR1", 10, "USR2", 12, "TERM", 15,
          "WINCH", 28);

  @Override
  public Optional<String> off() {
    return evidence.life().exit() != null || outOfMemory(evidence)
        ? Optional.empty()
        : Check.unless(evidence.history().plan().stop(), "stop");
  }

  @Override
  public Result judge() {
    Exit exit = evidence.life().exit();
    Plan.Ending stop = evidence.history().plan().stop();
    String ended = exit == null ? "" : "code " + exit.code() + ", " + evidence.when(exit.at());
    if (outOfMemory(evidence)) {
      return Result.fail(
              "the target ran out of memory" + (exit == null ? "" : ", and ended with " + ended),
              "Bound every queue and pool, and reject what does not fit.")
          .judged(frozenBeforeMemoryRanOut() ? Verdict.INCONCLUSIVE : Verdict.FAIL);
    }
    if (exit == null || evidence.life().ready() == NEVER) {
      return Result.inconclusive("the target was never stopped", "");
    }
    if (stop == null || exit.at() < evidence.signal()) {
      return byTarget(
          exit, "the target died before any signal, with " + ended, "See the end of target.log.");
    }
    if (evidence.crashTest()) {
      return new InFlight(evidence).guard(Result.pass("the target lived until SIGKILL"));
    }
    return afterSignal(stop, exit, ended);
  }

  private Result afterSignal(Plan.Ending stop, Exit exit, String ended) {
    long from = evidence.terminating();
    long allowed = stop.deadline(from, evidence.signal()) - from;
    List<String> budget = budget(stop);
    Bounds took =
        evidence.life().killed() <= exit.at()
            ? evidence.pauses().unended(from, exit.at())
            : evidence.pauses().between(from, exit.at());
    if (took.within(allowed) != Verdict.PASS) {
      return killed(micros(stop.grace())).details(budget).judged(took.within(allowed));
    }
    if (exit.code() != 0 && exit.code() != 128 + SIGNAL_NUMBERS.getOrDefault(stop.signal(), -128)) {
      return byTarget(
          exit,
          "the target exited with " + ended + "; a clean exit is 0, or 128 plus the signal",
          "See target.log for what failed during shutdown.");
    }
    if (!budget.isEmpty() && preStop() + evidence.history().plan().windows() > allowed) {
      return Result.fail(
              "preStop leaves less of the grace than the drain and interrupt windows need",
              "Raise terminationGracePeriodSeconds, or shorten preStop or the drain window.")
          .details(budget);
    }
    long held = evidence.pauses().aimedHold(from, exit.at());
    return new InFlight(evidence)
        .guard(
            Result.pass(
                "exited with code %s after %s of a %s grace"
                        .formatted(exit.code(), Words.time(took.atMost()), Words.time(stop.grace()))
                    + (took.atMost() > micros(stop.grace())
                        ? ", which the kubelet extends to 2 s after the signal"
                        : "")
                    + (held == 0 ? "" : ", besides a hold of " + Words.time(held))));
  }

  private Result byTarget(Exit exit, String headline, String fix) {
    return Result.fail(headline, fix)
        .detailIf(
            exit.memoryInLog(),
            "its log mentions an out-of-memory error, so it may have run out of memory")
        .judged(evidence.pauses().countAtAnyLoad(LongStream.of(exit.at())).within(0));
  }

  /**
   * A starved machine is no excuse here: a JVM that is short of memory starves it by collecting.
   */
  private boolean frozenBeforeMemoryRanOut() {
    Vitals vitals = evidence.probe().vitals();
    long ranOut = Math.min(evidence.end(), vitals == null ? NEVER : vitals.outOfMemory());
    return evidence.pauses().freeze().filter(freeze -> freeze.span().from() < ranOut).isPresent();
  }

  /** Only the memory limit or a real OutOfMemoryError shows this. A log may merely mention one. */
  static boolean outOfMemory(Evidence evidence) {
    Exit exit = evidence.life().exit();
    Vitals vitals = evidence.probe().vitals();
    return (exit != null && exit.oomKilled()) || (vitals != null && vitals.outOfMemory() != NEVER);
  }

  /** Whether the probe watched the JVM, and saw it handle no signal. */
  static boolean neverSignalled(Evidence evidence) {
    Vitals vitals = evidence.probe().vitals();
    return vitals != null
        && vitals.signalled() == NEVER
        && evidence.probe().gap() == null
        && evidence.signal() != NEVER
        && !evidence.crashTest();
  }

  private Result killed(long grace) {
    String headline = "SIGKILL was needed: the target outlived its " + Words.time(grace) + " grace";
    String noSign = "it showed no sign of " + evidence.signalName();
    if (neverSignalled(evidence)) {
      return Result.fail(headline, EXEC).detail(noSign + ": the JVM never got the signal");
    }
    if (evidence.probe().vitals() == null && stayedOpen()) {
      return Result.fail(headline, EXEC + " Otherwise handle the signal.")
          .detail(noSign + ": it stayed open to the end");
    }

    List<Job> running =
        evidence.jobs(Roles.Role.WORK).filter(job -> job.fate() == Job.Fate.RUNNING).toList();
    List<StackSample> holding = new Stacks(evidence).holdingUpTheExit();
    return Result.fail(
            headline, "Bound every wait in the shutdown, so that together they fit in the grace.")
        .details(holding.stream().limit(1).map(ExitInGrace::holdsUp).toList())
        .details(running.stream().map(evidence::pool).distinct().map(ExitInGrace::busy).toList())
        .stacks(new Stacks(evidence).ofJobs(Set.copyOf(running)::contains))
        .stacks(holding);
  }

  private static String busy(Pool pool) {
    String unforced = pool.shutdownNow() == NEVER ? "; shutdownNow() was never called" : "";
    return PoolView.quoted(pool) + " was still running tasks" + unforced;
  }

  private static String holdsUp(StackSample stack) {
    Stream<String> outsideJdk =
        stack.frames().stream().filter(frame -> !frame.matches("(java|jdk|sun)\\..*"));
    String frame =
        Stream.concat(stack.ownFrames().stream(), outsideJdk)
            .findFirst()
            .orElse(stack.frames().get(0));
    return "thread \"" + stack.thread() + "\" held up the exit, in " + frame;
  }

  private boolean stayedOpen() {
    History history = evidence.history();
    long lastMoment = evidence.life().killed() - evidence.tolerances().timer();
    boolean seenOpen =
        history.timeOf(Mark.Kind.READY) != NEVER
            || evidence.intake().lastTaken() > evidence.delivered() + evidence.tolerances().late();
    return seenOpen
        && Math.min(history.timeOf(Mark.Kind.NOT_READY), evidence.intake().firstRefusal())
            > lastMoment
        && evidence.probe().pools().stream()
            .noneMatch(pool -> pool.closed() != NEVER && pool.closed() >= evidence.signal());
  }

  /** How a preStop hook divided the grace, if there was one. */
  private List<String> budget(Plan.Ending stop) {
    long preStop = preStop();
    if (preStop < evidence.tolerances().timer()) {
      return List.of();
    }
    long windows = evidence.history().plan().windows();
    long left = stop.deadline(evidence.terminating(), evidence.signal()) - evidence.signal();
    return List.of(
        "budget: %s grace - %s preStop leaves %s after the signal"
                .formatted(Words.time(stop.grace()), Words.time(preStop), Words.time(left))
            + (windows > 0 ? "; drain and interrupt need " + Words.time(windows) : ""));
  }

  private long preStop() {
    return evidence.signal() - evidence.terminating();
  }
}
