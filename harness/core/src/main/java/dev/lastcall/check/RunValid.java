package dev.lastcall.check;

import static dev.lastcall.history.Micros.NEVER;
import static dev.lastcall.history.Micros.micros;

import dev.lastcall.history.Answer;
import dev.lastcall.history.AppliedFault;
import dev.lastcall.history.Freeze;
import dev.lastcall.history.History;
import dev.lastcall.history.Mark;
import dev.lastcall.history.Plan;
import dev.lastcall.history.Span;
import dev.lastcall.history.Task;
import dev.lastcall.scenario.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The run did what the scenario says. This never fails, because it is not about the target. */
record RunValid(Evidence evidence) implements Check {
  private static final String QUIETER = "Lower the load, or run it on a quieter machine.";

  @Override
  public Result judge() {
    History history = evidence.history();
    List<Result> results = new ArrayList<>();
    DriverLag.describe(history)
        .ifPresent(
            how -> results.add(Result.inconclusive("the driver fell behind: " + how, QUIETER)));
    evidence.pauses().freeze().map(this::frozen).ifPresent(results::add);
    history.faults().stream()
        .filter(fault -> !fault.touched())
        .map(RunValid::idle)
        .forEach(results::add);
    long unconfirmed =
        evidence
            .tasks(task -> task.answer() != Answer.ACCEPTED && task.answer() != Answer.REJECTED)
            .filter(task -> evidence.task(task).trouble() != Task.Trouble.UNROUTED)
            .filter(evidence.deliveries()::isMessage)
            .count();
    if (unconfirmed > 0) {
      results.add(
          Result.inconclusive(
              "a broker did not confirm " + Words.count(unconfirmed, "message"), QUIETER));
    }
    if (history.timeOf(Mark.Kind.PRE_STOP_MISSING) != NEVER) {
      results.add(
          Result.inconclusive(
              "the command of the preStop hook could not be run",
              "Check that the target's image has it."));
    }
    Plan.Ending stop = history.plan().stop();
    new AimedStop(evidence).missed().ifPresent(results::add);
    if (stop != null && history.hold() == null && evidence.stopBegan() != NEVER) {
      mistimed(stop).ifPresent(results::add);
    }
    results.add(
        Result.pass(
            "the load was sent on time"
                + (history.faults().isEmpty() ? "" : ", and every fault touched traffic")));
    return Result.worst(results);
  }

  private static Result idle(AppliedFault fault) {
    return Result.inconclusive(
        "the fault \"%s\" on %s at %s %s"
            .formatted(
                fault.effect(),
                fault.target(),
                Words.time(fault.planned()),
                fault.began() == NEVER ? "never began: the run ended first" : "touched no traffic"),
        "Move or lengthen the fault, so that the target uses that dependency while it lasts. On an"
            + " image, latency or bandwidth shows only if it lasts 2 s.");
  }

  private Optional<Result> mistimed(Plan.Ending stop) {
    if (stop.at() == null) {
      return evidence.history().timeOf(Mark.Kind.SATURATED) != NEVER
          ? Optional.empty()
          : Optional.of(
              Result.tooEasy(
                  "the target never became saturated, so it was signalled after the load",
                  "Raise the load, or slow a dependency with a fault."));
    }
    long late = evidence.stopBegan() - micros(stop.at());
    return late <= evidence.tolerances().late()
        ? Optional.empty()
        : Optional.of(Result.inconclusive("the stop came " + Words.time(late) + " late", QUIETER));
  }

  private Result frozen(Freeze freeze) {
    Span span = freeze.span();
    return Result.inconclusive(
        "the dependency \"%s\" did not answer the harness for %s, from %s"
            .formatted(
                freeze.dependency(),
                Words.time(span.to() - span.from()),
                evidence.when(span.from())),
        QUIETER);
  }
}
