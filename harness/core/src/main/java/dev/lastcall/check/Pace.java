package dev.lastcall.check;

import static dev.lastcall.history.Micros.NEVER;

import dev.lastcall.history.Answer;
import dev.lastcall.scenario.State;
import java.util.stream.IntStream;

/** How long tasks took to complete before the signal, and which of the later ones were quicker. */
final class Pace {

  private final Evidence evidence;

  /** The least that each of those tasks took, quickest first. */
  private final long[] before;

  Pace(Evidence evidence) {
    this.evidence = evidence;
    before =
        evidence
            .tasks(State.COMPLETED)
            .filter(task -> evidence.ledger().finished(task) < evidence.signal())
            .filter(task -> evidence.times().taken(task) != NEVER)
            .mapToLong(task -> took(task).atLeast())
            .sorted()
            .toArray();
  }

  long quickest() {
    return before.length == 0 ? 0 : before[0];
  }

  long usual() {
    return before.length == 0 ? 0 : before[before.length / 2];
  }

  /**
   * The tasks that completed after the signal, clearly quicker than any before it. The target may
   * have flushed their results, or may have broken off their work and called it done.
   */
  IntStream hurried() {
    return evidence
        .tasks(State.COMPLETED)
        .filter(task -> evidence.ledger().finished(task) >= evidence.signal())
        .filter(task -> took(task).atMost() < quickest() - evidence.tolerances().timer());
  }

  /**
   * Whether a task that is not known to have ended before the signal was far too young to have
   * ended by itself. A target that flushes its results on the signal may do so too quickly to be
   * timed.
   */
  boolean anyTooYoungAtTheSignal() {
    if (before.length == 0) {
      return false;
    }
    long since = evidence.delivered() + evidence.tolerances().timer() - usual();
    return evidence
        .tasks(Answer.ACCEPTED)
        .filter(task -> evidence.ledger().finished(task) >= evidence.signal())
        .mapToLong(new InFlight(evidence)::since)
        .anyMatch(taken -> taken >= since && taken <= evidence.signal());
  }

  private Bounds took(int task) {
    Bounds written = evidence.times().written(task);
    return new Bounds(
        written.atLeast() - evidence.times().taken(task),
        written.atMost() - evidence.task(task).sent());
  }
}
