package dev.lastcall.report.figures;

import dev.lastcall.history.Plan;
import dev.lastcall.scenario.Words;
import java.util.List;

/** Says how the load of each replay differs from its recording. */
public final class ReplayNotes {
  private ReplayNotes() {}

  /** A sentence or more for each replay phase. */
  public static List<String> of(Plan plan) {
    return plan.workloads().stream()
        .flatMap(load -> load.replays().stream())
        .map(ReplayNotes::note)
        .toList();
  }

  private static String note(Plan.Replayed replay) {
    String scale = Words.decimal(replay.scale(), 4);
    String speed = Words.decimal(replay.speed(), 4);
    String start = "replayed " + replay.source();
    if (replay.speed() == 1) {
      return replay.scale() == 1
          ? start + " as recorded"
          : start + " at " + scale + " times the recorded rate";
    }
    String length =
        replay.speed() > 1
            ? "Surges are shorter and steeper than they were, while the target's work and timeouts"
                + " take as long as ever."
            : "Surges are longer and gentler than they were, so the target has more time to catch"
                + " up.";
    return "%s at %s times the speed%s, so at %s times the recorded rate. %s"
        .formatted(
            start,
            speed,
            replay.scale() == 1 ? "" : " with " + scale + " times the requests",
            Words.decimal(replay.scale() * replay.speed(), 4),
            length);
  }
}
