package dev.lastcall.check;

import static dev.lastcall.history.Micros.NEVER;

import dev.lastcall.history.Answer;
import dev.lastcall.history.Job;
import dev.lastcall.history.Occupancy;
import dev.lastcall.history.Span;
import dev.lastcall.scenario.Words;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.LongStream;

/**
 * How many messages a consumer held, from their delivery to their end. The broker's do not count.
 */
final class HeldMessages {
  private final Evidence evidence;
  private final Deliveries deliveries;
  private final long timer;
  private final int[] tasks;
  private final boolean seen;
  private final long lastDelivery;

  HeldMessages(Evidence evidence) {
    this.evidence = evidence;
    deliveries = evidence.deliveries();
    timer = evidence.tolerances().timer();
    tasks = evidence.tasks(Answer.ACCEPTED).toArray();
    seen = tasks.length > 0 && deliveries.seen(tasks[0], 0);
    lastDelivery = delivered().max().orElse(0);
  }

  Occupancy atLeast() {
    return count(this::surelyHeld);
  }

  /** The most that were at one time between their delivery and their first pool. */
  int beforeAnyPool() {
    return count(
            task ->
                evidence.work(task).stream()
                    .map(job -> new Span(deliveries.deciding(task), job.submitted() - timer))
                    .findFirst()
                    .orElse(new Span(0, 0)))
        .peak();
  }

  /** The verdict on a consumer that was not seen to hold more than its capacity. */
  Result withinCapacity(int capacity) {
    if (!seen) {
      return Result.inconclusive(
          "this check needs the probe, since the broker does not show what it has delivered",
          "The probe follows Kafka's Java client. For another, remove expect.capacity.");
    }
    Occupancy most = count(task -> new Span(deliveries.deciding(task), perhapsUntil(task)));
    Occupancy offered =
        count(
            task ->
                new Span(
                    evidence.task(task).answered() + evidence.tolerances().late(), written(task)));
    if (offered.peak(0, evidence.signal()) <= capacity) {
      return Result.tooEasy(
          "no more than the capacity of %s was ever waiting to be done".formatted(capacity),
          "Raise the load, or slow a dependency with a fault.");
    }
    // The upper bound passes the capacity at each handover, while an outcome is on its way.
    Occupancy unfinished =
        count(
            task ->
                new Span(
                    deliveries.deciding(task),
                    Math.min(perhapsUntil(task), written(task)) - timer));
    boolean heldBack =
        delivered()
                .anyMatch(
                    at -> pressed(offered, at, capacity) && most.peak(at, at + timer) <= capacity)
            || LongStream.concat(
                    Arrays.stream(tasks).mapToLong(this::perhapsUntil),
                    LongStream.of(evidence.signal() - 1))
                .filter(at -> pressed(offered, at, capacity))
                .mapToInt(most::at)
                .anyMatch(
                    held -> held <= capacity && held >= evidence.tolerances().roomy() * capacity);
    return heldBack && unfinished.peak() <= capacity
        ? Result.pass(
            "the target left messages in the broker, and held no more than its capacity of "
                + capacity)
        : Result.inconclusive(
            "the target held somewhere from %s at its peak; the capacity is %s"
                .formatted(
                    atLeast().peak() + " to " + Words.count(most.peak(), "message"), capacity),
            "Slow the tasks with a delay fault, and let several end while more than the capacity"
                + " wait, so that the consumer asks for more.");
  }

  private boolean pressed(Occupancy offered, long at, int capacity) {
    return at < evidence.signal() && offered.at(at) > capacity;
  }

  private long written(int task) {
    return Math.min(evidence.times().written(task).atLeast(), evidence.end());
  }

  private long perhapsUntil(int task) {
    List<Job> work = evidence.work(task);
    long outcome = Math.min(evidence.ledger().finished(task), evidence.end());
    if (evidence.isReplica() && work.isEmpty() && !deliveries.finishedInFirstLife(task)) {
      return Math.min(outcome, evidence.view().passedOn(task));
    }
    long jobs = work.stream().mapToLong(Job::ended).max().orElse(NEVER);
    // A task may go on after its jobs, as it does in an asynchronous call.
    return Math.min(outcome, Math.max(jobs, evidence.times().written(task).atLeast()));
  }

  private Span surelyHeld(int task) {
    long from = seen ? deliveries.deciding(task) : deliveries.acknowledged(task);
    if (from == NEVER) {
      return new Span(0, 0);
    }
    long inPools =
        evidence.work(task).stream()
            .filter(job -> job.fate().admitted())
            .mapToLong(
                job ->
                    Math.max(
                        Math.min(job.started(), job.ended()),
                        InFlight.endOf(evidence, job) - timer))
            .max()
            .orElse(from);
    long until =
        deliveries.finishedInFirstLife(task)
            ? evidence.times().workedUntil(task)
            : keptUntil(task, from);
    long takenBack =
        deliveries
            .absenceBefore(task, until)
            .map(Span::from)
            .filter(at -> at > from && !deliveries.finishedInFirstLife(task))
            .orElse(NEVER);
    return new Span(from, Math.min(Math.max(Math.min(until, takenBack), inPools), evidence.end()));
  }

  /**
   * For a message that the life never finished. One that is given back to a broker which pushes
   * comes again before any other, so it was kept for as long as others came. A consumer that pulls
   * may have put it back at any time, and so may one whose message went to another replica.
   */
  private long keptUntil(int task, long from) {
    boolean pushed = deliveries.consumption(task).filter(it -> it.deliveries()).isPresent();
    boolean passedOn = evidence.isReplica() && evidence.view().passedOn(task) != NEVER;
    return pushed && !passedOn && deliveries.outlivedFirstLife(task) ? lastDelivery + 1 : from;
  }

  private LongStream delivered() {
    return Arrays.stream(tasks).mapToLong(deliveries::deciding).filter(at -> at != NEVER);
  }

  private Occupancy count(IntFunction<Span> span) {
    return Occupancy.of(Arrays.stream(tasks).mapToObj(span));
  }
}
