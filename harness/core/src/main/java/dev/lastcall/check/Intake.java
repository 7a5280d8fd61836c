package dev.lastcall.check;

import static dev.lastcall.history.Micros.NEVER;

import dev.lastcall.history.Answer;
import dev.lastcall.history.Mark;
import dev.lastcall.history.Task;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** When a life that was signalled stopped taking tasks, as its clients saw it. */
final class Intake {

  private final Evidence evidence;
  private final long lastTaken;
  private final long lastReply;
  private final long[] waits;

  /** The tasks that came after the last accepted one, and were turned away after the signal. */
  private final List<Task> turnedAway;

  Intake(Evidence evidence) {
    this.evidence = evidence;
    lastTaken =
        evidence
            .tasks(Answer.ACCEPTED)
            .mapToLong(task -> takenAt(evidence, task))
            .filter(at -> at != NEVER)
            .max()
            .orElse(0);
    lastReply = accepted().mapToLong(Task::answered).max().orElse(0);
    waits = accepted().mapToLong(task -> task.answered() - left(task)).sorted().toArray();

    turnedAway =
        evidence
            .tasks(
                task -> task.answer() != Answer.ACCEPTED && task.trouble() != Task.Trouble.DRIVER)
            .filter(task -> !evidence.deliveries().isMessage(task))
            .mapToObj(evidence::task)
            .filter(task -> left(task) > lastTaken && task.answered() >= evidence.mayClose())
            .toList();
  }

  /** A time at or after which the life took an accepted task, or NEVER if it is not seen to. */
  static long takenAt(Evidence evidence, int task) {
    long sent = evidence.task(task).sent();
    Deliveries deliveries = evidence.deliveries();
    if (!deliveries.isMessage(task)) {
      return sent;
    }
    if (!deliveries.seen(task, 0)) {
      return deliveries.finishedInFirstLife(task) ? sent : NEVER;
    }
    // Word of a delivery takes a moment to reach the harness.
    long delivered = deliveries.to(0, task).max().orElse(NEVER);
    return delivered == NEVER ? NEVER : Math.max(sent, delivered - evidence.tolerances().timer());
  }

  /** When the last task that it took had been sent or delivered. */
  long lastTaken() {
    return lastTaken;
  }

  /** When the last reply came that accepted a task. */
  long lastReply() {
    return lastReply;
  }

  /**
   * When that reply left, as it may have been read late: at the target's quickest pace, and at that
   * of all but its slowest twentieth.
   */
  Bounds lastServed() {
    return waits.length == 0
        ? Bounds.exactly(0)
        : new Bounds(
            Math.min(lastReply, lastTaken + waits[0]),
            Math.min(lastReply, lastTaken + waits[waits.length * 19 / 20]));
  }

  /** When the first task was sent that found it closed, or NEVER. */
  long firstTry() {
    return turnedAway.stream()
        .mapToLong(Intake::left)
        .filter(at -> at >= evidence.signal())
        .min()
        .orElse(NEVER);
  }

  /** When a client first heard that it was closed, or NEVER. */
  long firstRefusal() {
    return turnedAway.stream().mapToLong(Task::answered).min().orElse(NEVER);
  }

  /**
   * When it closed.
   *
   * @param atTheLatest when the pool was shut down, which closes it whatever clients saw
   */
  Bounds closed(long atTheLatest) {
    long open = Math.max(evidence.delivered(), lastTaken);
    long roomFrom = roomAfter(open);
    LongStream refusals =
        turnedAway.stream()
            .filter(task -> task.answer() != Answer.REJECTED || task.sent() >= roomFrom)
            .mapToLong(Task::answered);
    LongStream unready =
        evidence.history().marks().stream()
            .filter(mark -> mark.kind() == Mark.Kind.NOT_READY && mark.at() >= open)
            .mapToLong(mark -> mark.at() + evidence.tolerances().timer());
    long latest =
        LongStream.concat(refusals, unready)
            .reduce(Math.min(atTheLatest, evidence.end()), Math::min);
    return new Bounds(Math.min(latest, open + evidence.tolerances().late()), latest);
  }

  /** A target that was full rejects tasks with its intake open, until one of its own ends. */
  private long roomAfter(long time) {
    boolean wasFull =
        evidence
            .tasks(Answer.REJECTED)
            .anyMatch(task -> evidence.task(task).answered() < evidence.signal());
    return !wasFull
        ? Long.MIN_VALUE
        : evidence
            .tasks(Answer.ACCEPTED)
            .filter(task -> evidence.times().written(task).atLeast() > time)
            .mapToLong(evidence.ledger()::finished)
            .min()
            .orElse(NEVER);
  }

  private Stream<Task> accepted() {
    return evidence
        .tasks(Answer.ACCEPTED)
        .filter(task -> !evidence.deliveries().isMessage(task))
        .mapToObj(evidence::task);
  }

  private static long left(Task task) {
    return task.sent() == NEVER ? task.dispatched() : task.sent();
  }
}
