package dev.lastcall.report.figures;

import dev.lastcall.history.History;
import dev.lastcall.history.Plan;
import dev.lastcall.scenario.Words;
import java.time.Duration;
import java.util.List;

/** What a run did to its target, in words. */
public final class Tested {
  private Tested() {}

  /** The plan's sentences, with a warning if the run never came to its stop. */
  public static Plan.Description of(Figures run) {
    Plan plan = run.history().plan();
    Plan.Description planned =
        plan.description() == null ? outline(run.history()) : plan.description();
    return plan.stop() == null || run.budget().isPresent()
        ? planned
        : new Plan.Description(
            planned.load(),
            planned.faults(),
            "No shutdown was tested: the run did not come to its stop. Planned: " + planned.stop());
  }

  /** The little that a history of format 1 tells. */
  private static Plan.Description outline(History history) {
    Plan plan = history.plan();
    String length = plan.length().isZero() ? " at once" : " over " + Words.time(plan.length());
    List<String> faults =
        history.faults().stream()
            .map(
                fault ->
                    "From %s, %s: %s."
                        .formatted(Words.time(fault.planned()), fault.target(), fault.effect()))
            .toList();
    return new Plan.Description(
        List.of(Words.count(history.tasks().size(), "task") + length + "."),
        faults.isEmpty() ? List.of(InWords.NO_FAULT) : faults,
        plan.stop() == null ? InWords.NO_STOP : outline(plan.stop()));
  }

  private static String outline(Plan.Ending stop) {
    Duration at = stop.at();
    return "The target is stopped %s, with SIG%s%s."
        .formatted(
            at == null ? "when it is saturated" : Words.time(at) + " into the load",
            stop.signal(),
            stop.signal().equals("KILL") ? "" : " and a grace of " + Words.time(stop.grace()));
  }
}
