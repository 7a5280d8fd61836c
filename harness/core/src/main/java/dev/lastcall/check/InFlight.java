package dev.lastcall.check;

import static dev.lastcall.history.Micros.NEVER;

import dev.lastcall.history.Answer;
import dev.lastcall.history.Job;
import dev.lastcall.history.Mark;
import dev.lastcall.history.Plan;
import dev.lastcall.history.ProbeEvidence;
import dev.lastcall.history.Sight;
import dev.lastcall.history.Sighting;
import dev.lastcall.history.Task;
import dev.lastcall.scenario.Carrier;
import dev.lastcall.scenario.WebSocket;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.LongStream;

/** The guard that a stop met work: a service that is idle always shuts down cleanly. */
record InFlight(Evidence evidence) {

  static final String MORE_WORK =
      "Raise the rate, slow a dependency with a fault, or move stop.at into the load.";

  /**
   * The pass, unless the run has a stop and a target that dropped its work would have dropped none.
   */
  Result guard(Result pass) {
    Plan.Ending stop = evidence.history().plan().stop();
    if (stop == null) {
      return pass;
    }
    if (evidence.terminating() == NEVER) {
      return Result.tooEasy("nothing was in flight at the signal", MORE_WORK);
    }
    // While a pod terminates, every task must be accepted, so the hook is under test too.
    boolean pod =
        stop.traffic() != null
            && evidence.tasks().anyMatch(task -> !evidence.deliveries().isMessage(task));
    long moment = pod ? evidence.terminating() : evidence.delivered();
    long until = openUntil(pod ? moment : evidence.signal());
    boolean open = until > moment;
    if (shown()
        || new AimedStop(evidence).caught()
        || (pod
            && (open
                || anyAccepted(
                    task ->
                        !evidence.deliveries().isMessage(task)
                            && evidence.task(task).answered() > moment)))
        || (open && outlastedAnExit(until))
        || openAsItClosed()
        || turnedAwayUnfinished()
        || socketOpenAtTheSignal()
        || new Pace(evidence).anyTooYoungAtTheSignal()) {
      return pass;
    }
    if (evidence.isReplica()
        && evidence.tasks().findAny().isEmpty()
        && evidence.view().anyUnplaced()) {
      return Result.tooEasy(
          "no witness shows which replica had a message at the signal",
          "Run it with the probe, or log each task's id as work on it begins.");
    }
    return Result.tooEasy(
        open
            ? "the tasks in flight at the signal ended so soon that even a target which did not"
                + " wait would have finished them"
            : anyAccepted(task -> evidence.ledger().finished(task) >= evidence.signal())
                ? "no task is known to have been in flight at the signal"
                : "nothing was in flight at the signal",
        MORE_WORK);
  }

  /**
   * From when a task was in flight. A message that its life never finished may have come too late
   * to be begun, and one that the broker had taken back was no longer the target's.
   */
  long since(int task) {
    long taken = evidence.times().taken(task);
    Deliveries deliveries = evidence.deliveries();
    if (!deliveries.isMessage(task) || deliveries.finishedInFirstLife(task) || taken == NEVER) {
      return taken;
    }
    boolean takenBack =
        deliveries
            .absenceBefore(task, evidence.terminating())
            .filter(
                absence ->
                    absence.to() > evidence.terminating()
                        || (deliveries.seen(task, 0) && absence.from() > taken))
            .isPresent();
    return takenBack ? NEVER : taken + evidence.tolerances().timer();
  }

  private boolean anyAccepted(IntPredicate wanted) {
    return evidence.tasks(Answer.ACCEPTED).anyMatch(wanted);
  }

  /** When a job stopped being its task's work: at its end, or at the task's outcome. */
  static long endOf(Evidence evidence, Job job) {
    return job.task() == Task.NONE
        ? job.ended()
        : Math.min(job.ended(), evidence.ledger().finished(job.task()));
  }

  /** Until when the work was seen to go on that had begun by a time. */
  private long openUntil(long begun) {

    LongStream inPools =
        evidence
            .jobs(Roles.Role.WORK)
            .filter(job -> job.fate().admitted() && job.submitted() <= begun)
            .mapToLong(job -> endOf(evidence, job));
    LongStream unwritten =
        evidence
            .tasks(Answer.ACCEPTED)
            .filter(task -> since(task) <= begun)
            .mapToLong(task -> evidence.times().written(task).atLeast());
    return LongStream.concat(inPools, unwritten).max().orElse(Long.MIN_VALUE);
  }

  /**
   * A JVM goes on working for a moment after a signal that it does not handle. Other programs do
   * not.
   */
  private boolean outlastedAnExit(long until) {
    long soon = evidence.delivered() + evidence.tolerances().timer();
    ProbeEvidence probe = evidence.probe();
    boolean jvm = probe.vitals() != null || !probe.pools().isEmpty();
    return until > soon
        || evidence.crashTest()
        || (!jvm && evidence.intake().lastTaken() <= soon)
        || evidence.jobs(Roles.Role.WORK).anyMatch(job -> evidence.pool(job).terminated() != NEVER);
  }

  /**
   * A target may go on taking tasks after the signal. What counts then is the work that it closed
   * on.
   */
  private boolean openAsItClosed() {
    long closing = evidence.intake().firstTry();
    return closing != NEVER && openUntil(closing) > closing;
  }

  /** A request that was open well before the signal, and is rejected after it, was given up. */
  private boolean turnedAwayUnfinished() {
    return evidence
        .tasks(task -> task.answer() == Answer.REJECTED && task.answered() >= evidence.signal())
        .filter(task -> evidence.ledger().workload(task).synchronous())
        .mapToObj(
            task -> evidence.pauses().between(evidence.task(task).written(), evidence.signal()))
        .anyMatch(open -> open.atLeast() > evidence.tolerances().timer());
  }

  /** A socket that is closed as going away after the signal was open at it, however briefly. */
  private boolean socketOpenAtTheSignal() {
    long signal = evidence.signal();
    return evidence
        .tasks(task -> task.answer() == Answer.ACCEPTED && task.written() < signal)
        .filter(task -> evidence.ledger().workload(task).carrier() == Carrier.WEBSOCKET)
        .filter(task -> evidence.ledger().workload(task).sight().kind() == Sight.Kind.RESPONSE)
        .anyMatch(
            task ->
                evidence.task(task).answered() > signal
                    && evidence.task(task).status() != WebSocket.NORMAL);
  }

  /** Whether a cut request, or the target's own status URL, showed work at the stop. */
  private boolean shown() {
    long stop = evidence.terminating();
    Predicate<Task> unanswered =
        task -> task.cut() || task.endedEarly() || task.trouble() == Task.Trouble.HUNG;
    return evidence
            .tasks(unanswered.and(task -> task.answered() >= stop))
            .anyMatch(task -> evidence.cuts().taken(task) != CutRequests.Taken.NO)
        || evidence.sightings(Sighting.Kind.UNANSWERED).findAny().isPresent()
        || evidence.history().timeOf(Mark.Kind.SEEN_UNFINISHED) <= stop;
  }
}
