package dev.lastcall.report.page;

import dev.lastcall.history.Plan;
import dev.lastcall.history.Provenance;
import dev.lastcall.report.figures.Ending;
import dev.lastcall.report.figures.Figures;
import dev.lastcall.report.figures.GraceBudget;
import dev.lastcall.report.figures.ReplayNotes;
import dev.lastcall.report.figures.Tally;
import dev.lastcall.report.write.Template;
import dev.lastcall.scenario.Words;
import dev.lastcall.verdict.Finding;
import dev.lastcall.verdict.Verdict;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** {@code report.html}. The template calls the methods of this class by name. */
public final class RunPage {
  private static final String UPLOT = "/META-INF/resources/webjars/uplot/1.6.30/";
  private static final int MOST_POOLS = 50;

  private final Figures run;
  private final List<LogExcerpt.Line> log;
  private final List<TimelineEvent> events;

  private RunPage(Figures run, Path log) {
    this.run = run;
    this.events = TimelineEvent.of(run);
    long anchor = run.budget().map(GraceBudget::began).orElse(run.endOfFirstLife());
    this.log = LogExcerpt.read(log, anchor, events);
  }

  public static void write(Path runFolder, Figures run) {
    Template.write(
        runFolder.resolve("report.html"),
        "report.html",
        new RunPage(run, runFolder.resolve("target.log")));
  }

  record Check(Finding finding, String tone, List<StuckWork> stuck) {}

  record Tile(String value, String name, String tone) {}

  record Share(String label, String meaning, int count, String percent, String tone) {}

  /** A list that a template can test for emptiness without computing it twice. */
  record Section<T>(List<T> items) {
    static <T> List<Section<T>> of(List<T> items) {
      return items.isEmpty() ? List.of() : List.of(new Section<>(items));
    }
  }

  Plan plan() {
    return run.history().plan();
  }

  Provenance provenance() {
    return run.history().provenance();
  }

  Verdict verdict() {
    return run.judgement().verdict();
  }

  String tone() {
    return Words.of(verdict());
  }

  String score() {
    int on = run.judgement().findings().size() - run.findings(Verdict.SKIPPED).size();
    return run.findings(Verdict.PASS).size()
        + " of "
        + Words.count(on, "check")
        + " passed, "
        + run.judgement().notChecked().size()
        + " not checked";
  }

  String cutShort() {
    return Objects.toString(run.history().cutShort(), "");
  }

  List<Check> problems() {
    return run.problems().stream().map(this::check).toList();
  }

  List<Check> checks() {
    return Stream.concat(run.problems().stream(), run.findings(Verdict.PASS).stream())
        .map(this::check)
        .toList();
  }

  List<String> notChecked() {
    return run.notChecked();
  }

  private Check check(Finding finding) {
    List<StuckWork> stuck = StuckWork.group(run.history(), finding.stacks());
    return new Check(finding, Words.of(finding.verdict()), stuck.stream().limit(1).toList());
  }

  List<Tile> tiles() {
    Tally tally = run.tally();
    List<Tile> tiles = new ArrayList<>();
    tiles.add(tile(tally.submitted(), "submitted"));
    tiles.add(tile(tally.accepted(), "accepted"));
    tiles.add(tile(tally.of(Ending.REJECTED), "rejected"));
    Long interrupted = run.interrupted();
    if (interrupted != null) {
      tiles.add(tile(interrupted, "interrupted"));
    }
    tiles.add(tile(tally.everHandedBack(), "handed back"));
    int lost = tally.of(Ending.LOST);
    tiles.add(new Tile(String.valueOf(lost), "lost", lost > 0 ? "fail" : ""));
    run.budget()
        .ifPresent(
            budget ->
                tiles.add(
                    new Tile(
                        budget.exited() ? Words.time(budget.margin()) : "none",
                        "grace left",
                        budget.exited() ? "" : "fail")));
    return tiles;
  }

  private static Tile tile(long value, String name) {
    return new Tile(String.valueOf(value), name, "");
  }

  List<TimelineEvent> events() {
    return events;
  }

  String timeline() {
    return TimelineData.of(run, events).toString();
  }

  List<String> replays() {
    return ReplayNotes.of(plan());
  }

  List<BudgetBar> budget() {
    return run.budget().map(budget -> BudgetBar.of(budget, plan())).stream().toList();
  }

  int submitted() {
    return run.tally().submitted();
  }

  List<Share> endings() {
    return Arrays.stream(Ending.values())
        .filter(ending -> ending == Ending.LOST || run.tally().of(ending) > 0)
        .map(this::share)
        .toList();
  }

  private Share share(Ending ending) {
    int count = run.tally().of(ending);
    String meaning =
        ending.meaning()
            + (ending == Ending.UNKNOWN
                ? "; " + run.tally().unknownWithOutcome() + " with an outcome"
                : "");
    String percent = Words.percent((double) count / Math.max(1, submitted()));
    return new Share(
        ending.label(), meaning, count, percent, ending == Ending.LOST && count > 0 ? "fail" : "");
  }

  List<Section<LostTasks>> lost() {
    return Section.of(LostTasks.of(run));
  }

  List<Section<StuckWork>> stuckWork() {
    return Section.of(StuckWork.of(run));
  }

  String probeGap() {
    return Objects.toString(run.history().firstLife().probe().gap(), "");
  }

  List<PoolCard> pools() {
    return cards(true);
  }

  List<Section<PoolCard>> otherPools() {
    return Section.of(cards(false));
  }

  String poolsLeftOut() {
    int leftOut =
        Math.max(0, run.taskPools().size() - MOST_POOLS)
            + Math.max(0, run.pools().size() - run.taskPools().size() - MOST_POOLS);
    return leftOut == 0 ? "" : Words.count(leftOut, "more pool");
  }

  private List<PoolCard> cards(boolean ranTasks) {
    return run.pools().stream()
        .filter(use -> use.ranTasks() == ranTasks)
        .limit(MOST_POOLS)
        .map(use -> PoolCard.of(use, run.endOfFirstLife()))
        .toList();
  }

  List<Section<LogExcerpt.Line>> log() {
    return Section.of(log);
  }

  String uplotStyle() {
    return Template.resource(UPLOT + "dist/uPlot.min.css");
  }

  String uplotScript() {
    return "/*\n"
        + Template.resource(UPLOT + "LICENSE")
        + "*/\n"
        + Template.resource(UPLOT + "dist/uPlot.iife.min.js");
  }
}
