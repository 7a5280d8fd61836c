package dev.lastcall.check;

import static dev.lastcall.history.Micros.NEVER;

import dev.lastcall.history.Answer;
import dev.lastcall.history.Job;
import dev.lastcall.history.Ledger;
import dev.lastcall.history.Occupancy;
import dev.lastcall.history.Outcome;
import dev.lastcall.history.Span;
import dev.lastcall.history.Task;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How many of a workload's tasks were running or waiting at each moment of the first life: counted
 * by the probe where it saw them all, and otherwise bounded from outside.
 */
public final class Backlog {
  private final Evidence evidence;
  private final @Nullable Occupancy counted;
  private final Occupancy atLeast;

  Backlog(Evidence evidence) {
    this.evidence = evidence;
    counted = countedByProbe();
    Spans polls = new Spans(evidence.history().polls());
    atLeast = Occupancy.of(evidence.tasks(Answer.ACCEPTED).mapToObj(t -> surelyHeld(t, polls)));
  }

  public static Backlog of(Ledger ledger, int workload) {
    return Evidence.ofWorkload(ledger, workload).backlog();
  }

  /** Whether the figures are the probe's count, rather than a lower bound. */
  public boolean exact() {
    return counted != null;
  }

  public int at(long time) {
    return best().at(time);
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
    if (counted != null) {
      return counted;
    }
    return Occupancy.of(
        evidence
            .tasks(task -> task.answer() == Answer.ACCEPTED || task.answer() == Answer.UNKNOWN)
            .mapToObj(
                task -> clipped(evidence.task(task).sent(), evidence.ledger().finished(task))));
  }

  private @Nullable Occupancy countedByProbe() {
    PoolView view = new PoolView(evidence);
    if (view.blind().isPresent()) {
      return null;
    }
    if (evidence.expect().pool() != null) {
      return Occupancy.of(
          view.jobs().filter(Backlog::held).map(job -> clipped(job.submitted(), job.ended())));
    }
    if (evidence.tasks(Answer.ACCEPTED).anyMatch(task -> evidence.ledger().jobs(task).isEmpty())) {
      return null;
    }
    return Occupancy.of(evidence.tasks().mapToObj(this::inPools));
  }

  private Span inPools(int task) {
    long from = NEVER;
    long to = Long.MIN_VALUE;
    for (Job job : evidence.ledger().jobs(task)) {
      if (held(job)) {
        from = Math.min(from, job.submitted());
        to = Math.max(to, job.ended());
      }
    }
    return clipped(from, to);
  }

  private static boolean held(Job job) {
    return job.fate().admitted() || job.fate() == Job.Fate.CALLER_RAN;
  }

  /** A task is surely held at a poll if it was accepted before it began and unseen at its end. */
  private Span surelyHeld(int index, Spans polls) {
    Task task = evidence.task(index);
    if (evidence.workload().synchronous()) {
      return clipped(task.sent() + Evidence.JITTER, task.answered() - Evidence.JITTER);
    }
    List<Outcome> outcomes = evidence.ledger().outcomes(index);
    long gone = outcomes.isEmpty() ? NEVER : outcomes.get(0).seen();
    if (outcomes.isEmpty() && !evidence.ledger().jobs(index).isEmpty()) {
      // A task that its pool dropped is lost, not waiting.
      gone = inPools(index).to();
    }
    return clipped(polls.endOfFirstFrom(task.answered()), gone);
  }

  private Span clipped(long from, long to) {
    return new Span(from, Math.min(to, evidence.end()));
  }
}
