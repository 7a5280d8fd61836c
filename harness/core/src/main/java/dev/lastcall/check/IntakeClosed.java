package dev.lastcall.check;

import static dev.lastcall.history.Micros.NEVER;
import static dev.lastcall.history.Micros.micros;
import static java.util.Objects.requireNonNull;

import dev.lastcall.history.Answer;
import dev.lastcall.history.Mark;
import dev.lastcall.scenario.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToLongFunction;

/** Soon after the signal, the target accepts no task and does not report ready. */
record IntakeClosed(Evidence evidence) implements Check {

  @Override
  public Optional<String> off() {
    return Check.unless(evidence.expect().intake(), "expect.intake");
  }

  @Override
  public Result judge() {
    if (evidence.signal() == NEVER) {
      return Result.inconclusive("the target was never signalled", "");
    }
    long limit = micros(requireNonNull(evidence.expect().intake()));
    long closing = evidence.delivered() + limit;
    String allowed = "; the limit is " + Words.time(limit);
    List<Result> results = new ArrayList<>();
    IntToLongFunction taken = task -> Intake.takenAt(evidence, task);
    int[] late =
        evidence
            .tasks(Answer.ACCEPTED)
            .filter(task -> taken.applyAsLong(task) > closing && taken.applyAsLong(task) != NEVER)
            .toArray();
    boolean consumes = evidence.workload().carrier().isBroker();
    if (late.length > 0) {
      long last = Arrays.stream(late).mapToLong(taken).max().orElseThrow();
      results.add(
          Result.fail(
                  "%s still %s, the last %s%s"
                      .formatted(
                          Words.were(late.length, "task"),
                          consumes ? "taken from the broker" : "accepted",
                          evidence.when(last),
                          allowed),
                  consumes
                      ? "On the signal, first of all stop polling, or cancel the consumer."
                      : "Close the intake first of all on the signal, on kept-alive connections"
                          + " too.")
              .detail(evidence.examples(late))
              .judged(evidence.pauses().between(evidence.delivered(), last).within(limit)));
    }
    long ready =
        evidence.history().marks().stream()
            .filter(mark -> mark.kind() == Mark.Kind.READY)
            .mapToLong(Mark::at)
            .reduce(closing, Math::max);
    if (ready > closing) {
      String headline = "the target still reported ready " + evidence.when(ready) + allowed;
      results.add(
          Result.fail(headline, "Make readiness false on the signal.")
              .judged(evidence.pauses().between(evidence.delivered(), ready).within(limit)));
    }
    results.add(tried(closing, limit));
    return Result.worst(results);
  }

  private Result tried(long closing, long limit) {
    if (evidence.end() <= closing) {
      return Result.pass("the target had exited " + evidence.when(evidence.end()));
    }
    if (evidence.workload().carrier().isBroker()) {
      return triedOnConsumer(closing, limit);
    }
    long offered = evidence.tasks(task -> task.dispatched() > closing).count();
    // Clients that are turned away go to the other replicas, and offer this one no more.
    if (offered == 0
        && evidence.isReplica()
        && evidence.intake().closed(NEVER).atMost() <= closing) {
      return Result.pass(
          "it had closed its intake, and its clients had left, within " + Words.time(limit));
    }
    if (offered > 0 && onlyFull(closing)) {
      return Result.tooEasy(
          "the target was full from before the signal to its exit, so it would have rejected tasks"
              + " with its intake open",
          "Let some tasks end after the signal, or set target.ready to a path that shows the intake"
              + " closing.");
    }
    return offered == 0
        ? Result.inconclusive(
            "no task was offered " + Words.time(limit) + " or more after the signal",
            evidence.mayClose() < evidence.signal()
                ? "The pod's traffic ended during preStop. Lengthen stop.traffic, or leave"
                    + " expect.intake out, since no task can arrive that late."
                : "Let the load go on beyond stop.at plus expect.intake.")
        : Result.pass(
            "none of the %s tasks offered from %s after the signal was accepted"
                .formatted(offered, Words.time(limit)));
  }

  /** A consumer shows that it has closed by leaving a message in the broker while it has room. */
  private Result triedOnConsumer(long closing, long limit) {
    Deliveries deliveries = evidence.deliveries();
    long timer = evidence.tolerances().timer();
    int[] passedOver =
        evidence
            .tasks(Answer.ACCEPTED)
            .filter(task -> evidence.task(task).answered() + timer < evidence.end())
            .filter(task -> Intake.takenAt(evidence, task) == NEVER)
            .toArray();
    if (passedOver.length == 0 && evidence.isReplica()) {
      return triedOnReplica(closing, limit);
    }
    if (passedOver.length == 0) {
      return Result.inconclusive(
          "no message was waiting " + Words.time(limit) + " or more after the signal",
          "Let the load go on beyond stop.at plus expect.intake.");
    }
    if (!deliveries.seen(passedOver[0], 0)) {
      return Result.inconclusive(
          "this check needs the probe, since the broker does not show what it has delivered",
          "The probe follows Kafka's Java client. For another, remove expect.intake.");
    }
    boolean wasFull =
        evidence.task(passedOver[0]).answered() + evidence.tolerances().late() < evidence.signal();
    boolean gotRoom =
        evidence
            .tasks(Answer.ACCEPTED)
            .mapToLong(evidence.ledger()::finished)
            .anyMatch(at -> at > closing && at < evidence.history().restarted());
    return wasFull && !gotRoom && !poolClosedBy(closing)
        ? Result.tooEasy(
            "the target was full from before the signal to its exit, so it would have taken no"
                + " message with its intake open",
            "Let some tasks end after the signal.")
        : Result.pass(
            "it left %s in the broker, and took none from %s after the signal"
                .formatted(Words.count(passedOver.length, "message"), Words.time(limit)));
  }

  /** The messages that it passed over are among those of the other replicas. */
  private Result triedOnReplica(long closing, long limit) {
    long came =
        evidence
            .run()
            .tasks(
                task ->
                    task.answer() == Answer.ACCEPTED
                        && task.due() > closing
                        && task.answered() < evidence.end())
            .count();
    boolean watched =
        evidence.tasks().limit(1).anyMatch(task -> evidence.deliveries().seen(task, 0))
            && !evidence.probe().receipts().isEmpty();
    boolean gotRoom =
        evidence
            .tasks()
            .anyMatch(
                task ->
                    evidence.ledger().finishedInFirstLife(task)
                        && evidence.ledger().finished(task) > closing);
    return came > 0 && watched && (gotRoom || poolClosedBy(closing))
        ? Result.pass(
            "it took none of the %s that came from %s after the signal"
                .formatted(Words.count(came, "message"), Words.time(limit)))
        : Result.tooEasy(
            "it was not seen to pass a message over while it had room",
            "Let the load go on, and let some tasks end after the signal. Among replicas, this"
                + " check needs the probe.");
  }

  private boolean poolClosedBy(long closing) {
    return evidence.probe().pools().stream()
        .anyMatch(pool -> pool.closed() >= evidence.signal() && pool.closed() <= closing);
  }

  /** Whether all that was seen after the limit were rejections by a target with no room. */
  private boolean onlyFull(long closing) {
    return evidence.intake().closed(NEVER).atMost() >= evidence.end()
        && evidence.tasks(Answer.REJECTED).anyMatch(task -> evidence.task(task).sent() > closing)
        && !poolClosedBy(closing);
  }
}
