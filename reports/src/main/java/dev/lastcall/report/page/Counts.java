package dev.lastcall.report.page;

import static java.util.stream.Collectors.joining;

import dev.lastcall.history.Plan;
import dev.lastcall.report.figures.Ending;
import dev.lastcall.report.figures.Figures;
import dev.lastcall.report.figures.GraceBudget;
import dev.lastcall.report.figures.Tally;
import dev.lastcall.scenario.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The tiles and the table of endings. Both are made of the same endings, so they agree. */
record Counts(Figures run) {
  /** These are left out when no task met them. A nought of any other is worth saying. */
  private static final Set<Ending> RARE =
      EnumSet.of(Ending.UNFINISHED, Ending.ERRORED, Ending.UNSENT);

  record Tile(Object value, String name, String tone) {}

  record Group(String title, List<Tile> tiles) {}

  record Share(String label, String meaning, int count, String percent, String tone) {}

  List<Group> groups() {
    Tally tally = run.tally();
    Stream<Tile> accepted = Stream.of(new Tile(tally.accepted(), "accepted", ""));
    return List.of(
        new Group(
            Words.count(tally.submitted(), "task") + " submitted",
            Stream.concat(accepted, tiles(false)).toList()),
        new Group("Of those accepted", tiles(true).toList()),
        new Group("Shutdown", shutdown()));
  }

  List<Share> endings() {
    return shown().map(this::share).toList();
  }

  /** Why the count of "handed back" is lower than what the target handed back, or nothing. */
  String handedBack() {
    Map<Ending, Integer> ends = run.tally().endingsOfTheHandedBack();
    if (Set.of(Ending.HANDED_BACK).containsAll(ends.keySet())) {
      return "";
    }
    return "%s handed back at the stop. Each counts by how it ended: %s."
        .formatted(
            Words.were(run.tally().everHandedBack(), "task"),
            ends.entrySet().stream()
                .map(end -> end.getValue() + " " + end.getKey().label())
                .collect(joining(", ")));
  }

  private Stream<Ending> shown() {
    return Arrays.stream(Ending.values())
        .filter(ending -> !RARE.contains(ending) || run.tally().of(ending) > 0);
  }

  private Stream<Tile> tiles(boolean accepted) {
    return shown()
        .filter(ending -> ending.accepted() == accepted)
        .map(ending -> new Tile(run.tally().of(ending), ending.label(), tone(ending)));
  }

  private List<Tile> shutdown() {
    GraceBudget budget = run.budget().orElse(null);
    if (budget == null) {
      return List.of(new Tile("not tested", "", "inconclusive"));
    }
    Plan.Ending stop = run.history().plan().stop();
    if (stop != null && stop.signal().equals("KILL")) {
      return List.of(new Tile("SIGKILL", "as planned", ""));
    }
    List<Tile> tiles = new ArrayList<>();
    tiles.add(
        budget.exited()
            ? new Tile(Words.time(budget.margin()), "grace left", "")
            : new Tile("none", "grace left", "fail"));
    Long interrupted = run.interrupted();
    if (interrupted != null) {
      tiles.add(new Tile(interrupted, "interrupted", interrupted == 0 ? "skipped" : ""));
    }
    return tiles;
  }

  private Share share(Ending ending) {
    Tally tally = run.tally();
    int count = tally.of(ending);
    String meaning =
        ending.meaning()
            + (ending == Ending.UNKNOWN && count > 0
                ? "; " + tally.unknownWithOutcome() + " with an outcome"
                : "");
    String percent = Words.percent((double) count / Math.max(1, tally.submitted()));
    return new Share(ending.label(), meaning, count, percent, tone(ending));
  }

  private String tone(Ending ending) {
    if (run.tally().of(ending) == 0) {
      return "skipped";
    }
    return ending == Ending.LOST ? "fail" : "";
  }
}
