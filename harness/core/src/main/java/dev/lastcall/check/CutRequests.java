package dev.lastcall.check;

import static dev.lastcall.history.Micros.NEVER;
import static java.util.Objects.requireNonNull;

import dev.lastcall.history.Answer;
import dev.lastcall.history.Ledger;
import dev.lastcall.history.Sighting;
import dev.lastcall.history.Task;
import dev.lastcall.history.Tolerances;
import java.util.List;
import java.util.stream.Stream;

/**
 * Tells whether the target had taken a request that got no reply. One that only met a closing
 * listener or an idle connection as it closed is not the target's fault.
 */
final class CutRequests {

  /** Whether the target had the request in hand. */
  enum Taken {
    NO,
    PERHAPS,
    YES
  }

  private final Evidence evidence;
  private final Tolerances tolerances;
  private final Intake intake;
  private final long firstRefusal;
  private final boolean probeSeesRequests;

  /** Whether a cut was read right behind the last reply, so that either may have come first. */
  private final boolean readWithLastReply;

  /** For each task, the earliest reply that accepted a task which was sent after it. */
  private final long[] overtaken;

  CutRequests(Evidence evidence) {
    this.evidence = evidence;
    tolerances = evidence.tolerances();
    intake = evidence.intake();
    firstRefusal = intake.firstRefusal();
    probeSeesRequests = evidence.probe().gap() == null && !evidence.probe().received().isEmpty();
    readWithLastReply =
        evidence
            .whole()
            .tasks(Task::cut)
            .mapToLong(task -> evidence.task(task).answered() - intake.lastReply())
            .anyMatch(after -> after >= 0 && after < tolerances.roundTrip());
    List<Task> tasks = evidence.history().tasks();
    overtaken = new long[tasks.size()];
    long earliest = NEVER;
    for (int index = tasks.size() - 1; index >= 0; index--) {
      overtaken[index] = earliest;
      Task task = tasks.get(index);
      earliest = task.answer() == Answer.ACCEPTED ? Math.min(earliest, task.answered()) : earliest;
    }
  }

  /** Whether a task that came after this one was accepted. */
  boolean laterServed(int index) {
    return overtaken[index] != NEVER;
  }

  Taken taken(int index) {
    Task task = evidence.task(index);
    if (leftTraces(index) || task.trouble() == Task.Trouble.ABORTED) {
      return Taken.YES;
    }
    if (task.written() == NEVER) {
      return Taken.NO;
    }
    Taken read = read(index);
    boolean synchronous = evidence.ledger().workload(index).synchronous();
    Bounds held = evidence.pauses().between(task.written(), task.answered());
    Bounds beforeSignal =
        evidence.pauses().between(task.written(), Math.min(task.answered(), evidence.mayClose()));
    Taken byTime =
        longer(
            beforeSignal,
            synchronous && !probeSeesRequests ? tolerances.timer() : tolerances.late());
    if (read == Taken.YES) {
      byTime = surer(byTime, longer(held, synchronous ? tolerances.timer() : tolerances.late()));
    }
    // A busy server reads its connections in any order, and closes the unread ones as it stops.
    boolean seenUnread =
        probeSeesRequests && read == Taken.NO && task.written() >= evidence.mayClose();
    if (overtaken[index] < task.answered() && !seenUnread) {
      byTime = surer(byTime, longer(held, tolerances.timer()));
    }
    return read == Taken.NO ? byTime : surer(byTime, byOrder(index, read, held));
  }

  /**
   * For a request that was held too briefly to tell by that: what came before and after its cut.
   */
  private Taken byOrder(int index, Taken read, Bounds held) {
    Task task = evidence.task(index);
    if (task.answered() < evidence.mayClose()) {
      return Taken.YES;
    }
    // A server that closes in order finishes its other requests afterwards. One that dies does not.
    boolean diedWithIt = intake.lastReply() <= task.answered();
    Taken ifItDied = readWithLastReply && !probeSeesRequests ? Taken.PERHAPS : Taken.YES;
    long arrived = task.written() + tolerances.roundTrip();
    if (arrived < evidence.mayClose()) {
      return surer(
          diedWithIt || probeSeesRequests ? ifItDied : Taken.NO, longer(held, tolerances.timer()));
    }
    if (firstRefusal < task.sent()) {
      return Taken.NO;
    }
    boolean stillServing = diedWithIt && intake.lastReply() > arrived;
    if (probeSeesRequests) {
      return stillServing || evidence.ledger().workload(index).synchronous() ? Taken.YES : Taken.NO;
    }
    if (read == Taken.YES) {
      // A connection that was closed just before the request reached it ends in order too.
      Taken served = diedWithIt ? longer(intake.lastServed(), arrived) : Taken.NO;
      return served == Taken.YES ? ifItDied : served;
    }
    boolean ignoredSignal = intake.lastTaken() > evidence.delivered() + tolerances.timer();
    return stillServing && ignoredSignal && held.atMost() > tolerances.timer()
        ? Taken.PERHAPS
        : Taken.NO;
  }

  private boolean leftTraces(int index) {
    Ledger ledger = evidence.ledger();
    return evidence.task(index).status() != 0
        || new AimedStop(evidence).held(index)
        || ledger.state(index) != null
        || Stream.of(Sighting.Kind.values())
            .anyMatch(kind -> !ledger.sightings(index, kind).isEmpty())
        || evidence.work(index).stream()
            .anyMatch(job -> job.fate().admitted() || job.started() != NEVER);
  }

  /**
   * The kernel resets a connection that is closed with unread data, and closes any other in order.
   */
  private Taken read(int index) {
    if (probeSeesRequests) {
      return evidence.probe().received().get(index) ? Taken.YES : Taken.NO;
    }
    return switch (requireNonNull(evidence.task(index).trouble())) {
      case CUT -> evidence.life().forwarded() ? Taken.PERHAPS : Taken.YES;
      default -> Taken.NO;
    };
  }

  private static Taken longer(Bounds time, long limit) {
    return switch (time.within(limit)) {
      case FAIL -> Taken.YES;
      case INCONCLUSIVE -> Taken.PERHAPS;
      default -> Taken.NO;
    };
  }

  private static Taken surer(Taken one, Taken other) {
    return one.compareTo(other) >= 0 ? one : other;
  }
}
