package dev.lastcall.check;

import static dev.lastcall.history.Micros.NEVER;

import dev.lastcall.history.Answer;
import dev.lastcall.history.Job;
import dev.lastcall.history.Occupancy;
import dev.lastcall.history.Outcome;
import dev.lastcall.history.Sighting;
import dev.lastcall.history.Span;
import dev.lastcall.history.Task;
import dev.lastcall.scenario.State;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How many of a workload's tasks were running or waiting at each moment of a life: bounded from
 * outside by answers and outcomes, and counted by the probe where it saw them all.
 */
public final class Backlog {

  private final Evidence evidence;
  private final long end;
  private final @Nullable Occupancy counted;
  private final Occupancy atLeast;
  private @Nullable Occupancy atMost;

  Backlog(Evidence evidence) {
    this.evidence = evidence;
    end = evidence.end();
    boolean consumes = evidence.workload().carrier().isBroker();
    counted = consumes ? null : countedByProbe();
    atLeast =
        consumes
            ? new HeldMessages(evidence).atLeast()
            : Occupancy.of(evidence.tasks(Answer.ACCEPTED).mapToObj(this::surelyHeld));
  }

  /** Whether the figures are the probe's count, rather than a lower bound. */
  public boolean exact() {
    return counted != null;
  }

  public int peak(long from, long to) {
    return best().peak(from, to);
  }

  Occupancy best() {
    return counted != null ? counted : atLeast;
  }

  /** The lower bound that answers and outcomes alone support. */
  Occupancy fromOutside() {
    return atLeast;
  }

  /** A count that the real backlog cannot have exceeded. */
  Occupancy atMost() {
    if (atMost == null) {
      atMost = Occupancy.of(perhapsHeld(evidence));
    }
    return atMost;
  }

  /** Each task that the target may have taken, from its sending to the last that was seen of it. */
  private static Stream<Span> perhapsHeld(Evidence evidence) {
    return evidence
        .tasks(task -> task.sent() != NEVER)
        .filter(task -> mayBeTaken(evidence.task(task)) || done(evidence, task) != NEVER)
        .mapToObj(task -> new Span(evidence.task(task).sent(), lastSeen(evidence, task)));
  }

  /** Those, and what it may have taken over from other replicas. */
  static Occupancy perhapsBusy(Evidence evidence) {
    return Occupancy.of(
        Stream.concat(
            perhapsHeld(evidence),
            evidence.isReplica() ? evidence.view().takenOver() : Stream.empty()));
  }

  private static boolean mayBeTaken(Task task) {
    return task.answer() == Answer.ACCEPTED || task.answer() == Answer.UNKNOWN;
  }

  private static long lastSeen(Evidence evidence, int task) {
    // A published port cuts every request once the listener has closed, and those never add up.
    if (evidence.task(task).cut()
        && !evidence.deliveries().isMessage(task)
        && evidence.cuts().taken(task) == CutRequests.Taken.NO) {
      return Math.min(evidence.end(), evidence.task(task).answered());
    }
    LongStream ends = evidence.work(task).stream().mapToLong(Job::ended);
    return Math.min(evidence.end(), ends.reduce(done(evidence, task), Math::max));
  }

  /** When either source showed a task's work, which a target may do though it rejected the task. */
  private static long done(Evidence evidence, int task) {
    long finished = evidence.ledger().finished(task);
    return finished != NEVER || mayBeTaken(evidence.task(task))
        ? finished
        : evidence.ledger().sightings(task, Sighting.Kind.ONCE).stream()
            .mapToLong(Sighting::at)
            .max()
            .orElse(NEVER);
  }

  private @Nullable Occupancy countedByProbe() {
    if (evidence.probe().gap() != null) {
      return null;
    }
    if (evidence.tasks(Answer.ACCEPTED).allMatch(this::followed)) {
      return evidence.tasks(Answer.ACCEPTED).findAny().isEmpty()
          ? null
          : Occupancy.of(evidence.tasks().mapToObj(this::inPools));
    }
    // Jobs with no id stand for tasks only if there is one for each.
    List<Job> named = new PoolView(evidence).work().filter(Backlog::held).toList();
    return evidence.expect().pool() != null
            && named.size() >= evidence.tasks(Answer.ACCEPTED).count()
        ? Occupancy.of(
            named.stream().map(job -> clipped(job.submitted(), InFlight.endOf(evidence, job))))
        : null;
  }

  /** A rejection handler may keep a job anywhere. */
  private boolean followed(int task) {
    return evidence.work(task).stream().anyMatch(job -> job.fate() != Job.Fate.HANDLED);
  }

  /** A task that was accepted before its first job was waiting somewhere meanwhile. */
  private Span inPools(int task) {
    long from =
        evidence.task(task).answer() == Answer.ACCEPTED ? evidence.task(task).answered() : NEVER;
    long to = Long.MIN_VALUE;
    for (Job job : evidence.work(task)) {
      if (held(job)) {
        from = Math.min(from, job.submitted());
        to = Math.max(to, InFlight.endOf(evidence, job));
      }
    }
    return clipped(from, to);
  }

  private static boolean held(Job job) {
    return job.fate().admitted() || job.fate() == Job.Fate.CALLER_RAN;
  }

  private Span surelyHeld(int index) {
    Task task = evidence.task(index);
    long from =
        evidence.workload().synchronous()
            ? task.sent() + evidence.tolerances().timer()
            : task.answered();
    if (task.endedEarly()) {
      return clipped(from, task.answered() - evidence.tolerances().timer());
    }
    List<Outcome> outcomes = evidence.ledger().outcomes(index);
    if (outcomes.isEmpty() && !evidence.work(index).isEmpty()) {
      // A task that its pool dropped is lost, not waiting.
      return clipped(from, inPools(index).to());
    }
    // A task that is saved for later may wait in the store, and take no place in the target.
    if (!outcomes.isEmpty() && outcomes.get(0).state() == State.HANDED_BACK) {
      return clipped(from, evidence.times().unseenUntil(index, outcomes.get(0).seen()));
    }
    // Nothing says when another replica took it off this one.
    if (evidence.isReplica() && !evidence.ledger().finishedInFirstLife(index)) {
      return clipped(from, inPools(index).to());
    }
    return clipped(from, evidence.times().workedUntil(index));
  }

  private Span clipped(long from, long to) {
    return new Span(from, Math.min(to, end));
  }
}
