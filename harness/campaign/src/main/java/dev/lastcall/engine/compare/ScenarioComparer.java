package dev.lastcall.engine.compare;

import static java.util.stream.Collectors.toSet;

import dev.lastcall.history.Build;
import dev.lastcall.history.Commit;
import dev.lastcall.report.compare.Change;
import dev.lastcall.report.compare.Comparison.Row;
import dev.lastcall.report.compare.Comparison.Section;
import dev.lastcall.report.figures.GraceBudget;
import dev.lastcall.scenario.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Compares one scenario's old and new runs, as far as they are alike enough for that. */
final class ScenarioComparer {
  private final Series older;
  private final Series newer;
  private final Verdicts verdicts;

  ScenarioComparer(Series older, Series newer) {
    this.older = older;
    this.newer = newer;
    verdicts = new Verdicts(older, newer);
  }

  Section compare(String name) {
    Conditions before = older.conditions;
    Conditions now = newer.conditions;
    if (before == null || now == null) {
      Series side = before == null ? older : newer;
      String which = before == null ? "old" : "new";
      return refused(
          name,
          List.of(
              side.runs.isEmpty()
                  ? "The " + which + " folder has no run of this scenario."
                  : "Every " + which + " run was cut short or aimed."));
    }
    List<String> differences = new ArrayList<>(before.differences(now));
    if (differences.isEmpty() && Collections.disjoint(moments(older), moments(newer))) {
      differences.add(
          before.quote("The signal came at another time.", it -> List.of(it.stop()), now));
    }
    if (!differences.isEmpty()) {
      return refused(name, differences);
    }
    List<String> promises = before.otherPromises(now);
    Ruling lost = verdicts.of(Verdicts.LOSS).and(verdicts.reach());
    Ruling judged =
        promises.isEmpty()
            ? verdicts.ofAll()
            : lost.and(
                Ruling.notCompared(
                    "The promises differ in %s, so the verdicts do not mean the same."
                        .formatted(String.join(", ", promises))));
    boolean lostBefore = older.runs.stream().anyMatch(run -> run.lost() > 0);
    return section(
        name,
        judged,
        lostBefore ? lost.and(figure(Measure.LOSSES, before, now)) : lost,
        measure -> figure(measure, before, now),
        notes(before, now));
  }

  private Ruling figure(Measure measure, Conditions before, Conditions now) {
    String runtime = before.provenance.runtime();
    if (!runtime.equals(now.provenance.runtime())) {
      return Ruling.notCompared(
          "The old runs used the %s runtime and the new ones the %s runtime, which has its own pace."
              .formatted(runtime, now.provenance.runtime()));
    }
    Ruling ruling = new Pairs(measure, older, newer).rule();
    return ruling.change() == Change.WORSE && unchanged(before, now)
        ? new Ruling(Change.NOT_COMPARED, ruling.reasons())
            .and(
                Ruling.notCompared(
                    "Neither the build nor the scenario has changed, so the cause is chance, the"
                        + " machine, or something that the target takes from it."))
        : ruling;
  }

  private boolean unchanged(Conditions before, Conditions now) {
    return before.sameBuildAndScenario(now) && older.replacement.equals(newer.replacement);
  }

  private List<String> notes(Conditions before, Conditions now) {
    List<String> notes = new ArrayList<>();
    notes.add(
        unchanged(before, now)
            ? "Both sides ran the same build and scenario: " + build(now) + "."
            : "Old build: %s. New build: %s.".formatted(build(before), build(now)));
    if (before.provenance.build() != null && now.provenance.build() != null) {
      only(before.build, now.build, "old", notes);
      only(now.build, before.build, "new", notes);
    }
    int pairs = new Pairs(Measure.REJECTIONS, older, newer).size();
    if (pairs == 1) {
      notes.add("The figures rest on one pair of runs, so only a large change can show.");
    }
    if (pairs < Math.min(timed(older), timed(newer))) {
      notes.add(
          "Only %s could be formed: the other runs were stopped at other times, or were not valid."
              .formatted(Words.count(pairs, "pair")));
    }
    if (!verdicts.failing().isEmpty()) {
      newer.sights.stream()
          .filter(sight -> !older.sights.contains(sight))
          .forEach(sight -> notes.add("Only the new runs could see " + sight + "."));
    }
    if (!verdicts.nowSkipped().isEmpty()) {
      notes.add("Checked only in the old runs: " + String.join(", ", verdicts.nowSkipped()) + ".");
    }
    return notes;
  }

  private static void only(Build these, Build others, String side, List<String> notes) {
    List<String> own =
        these.settings().stream().filter(it -> !others.settings().contains(it)).toList();
    if (!own.isEmpty()) {
      notes.add("Set only in the " + side + " runs: " + String.join("; ", own));
    }
  }

  private static String build(Conditions side) {
    String digest = side.provenance.digest();
    Commit commit = side.build.commit();
    return "%s, %.19s%s"
        .formatted(
            side.provenance.artifact(),
            digest,
            commit == null ? "" : ", commit %.12s".formatted(commit.id()));
  }

  private Section refused(String name, List<String> reasons) {
    Ruling ruling = new Ruling(Change.NOT_COMPARED, reasons);
    return section(name, ruling, ruling, measure -> ruling, List.of());
  }

  private Section section(
      String name,
      Ruling judged,
      Ruling lost,
      Function<Measure, Ruling> figures,
      List<String> more) {
    List<Row> rows = new ArrayList<>();
    List<String> notes = new ArrayList<>();
    List<String> failing = newer.runs.isEmpty() ? List.of() : verdicts.failing();
    if (!failing.isEmpty() && judged.change() != Change.WORSE) {
      notes.add("The new runs fail " + String.join(", ", failing) + ".");
    }
    rows.add(row("verdicts", Cells::verdicts, judged));
    rows.add(row(Measure.LOSSES.label, Cells::losses, lost));
    rows.add(row(Measure.REJECTIONS.label, Cells::rejections, figures.apply(Measure.REJECTIONS)));
    if (stops(older) || stops(newer)) {
      // The grace is the same on both sides, so the margin changes as the time does.
      Ruling exit = figures.apply(Measure.TIME_TO_EXIT);
      rows.add(row(Measure.TIME_TO_EXIT.label, side -> Cells.times(side, GraceBudget::used), exit));
      rows.add(row("margin", side -> Cells.times(side, GraceBudget::margin), exit));
    } else {
      notes.add("No shutdown was tested: the scenario has no stop.");
    }
    notes.addAll(more);
    return new Section(name, rows, notes, !failing.isEmpty());
  }

  private Row row(String measure, Function<Series, String> cell, Ruling ruling) {
    Function<Series, String> shown = side -> side.runs.isEmpty() ? "no run" : cell.apply(side);
    return new Row(
        measure, shown.apply(older), shown.apply(newer), ruling.change(), ruling.reasons());
  }

  private static boolean stops(Series side) {
    return side.runs.stream().anyMatch(run -> !run.aimed() && run.stop() != null);
  }

  private static long timed(Series side) {
    return side.runs.stream().filter(run -> !run.aimed()).count();
  }

  private static Set<?> moments(Series side) {
    return side.runs.stream().filter(run -> !run.aimed()).map(MeasuredRun::moment).collect(toSet());
  }
}
