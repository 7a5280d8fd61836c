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
    int[] late = evidence.tasks(t -> t.answer() == Answer.ACCEPTED && t.sent() > closing).toArray();
    if (late.length > 0) {
      long last = Arrays.stream(late).mapToLong(t -> evidence.task(t).sent()).max().orElseThrow();
      results.add(
          Result.fail(
                  "%s still accepted, the last %s%s"
                      .formatted(Words.were(late.length, "task"), evidence.when(last), allowed),
                  "Close the intake first of all on the signal, on kept-alive connections too.")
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
    long offered = evidence.tasks(task -> task.dispatched() > closing).count();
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

  /** Whether all that was seen after the limit were rejections by a target with no room. */
  private boolean onlyFull(long closing) {
    return evidence.intake().closed(NEVER).atMost() >= evidence.end()
        && evidence.tasks(Answer.REJECTED).anyMatch(task -> evidence.task(task).sent() > closing)
        && evidence.probe().pools().stream()
            .noneMatch(pool -> pool.closed() >= evidence.signal() && pool.closed() <= closing);
  }
}
