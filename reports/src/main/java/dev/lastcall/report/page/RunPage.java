package dev.lastcall.report.page;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.lastcall.report.figures.Ending;
import dev.lastcall.report.figures.Figures;
import dev.lastcall.report.figures.GraceBudget;
import dev.lastcall.report.figures.ReplayNotes;
import dev.lastcall.report.figures.Tally;
import dev.lastcall.report.write.Json;
import dev.lastcall.report.write.Template;
import dev.lastcall.scenario.Words;
import dev.lastcall.verdict.Finding;
import dev.lastcall.verdict.Verdict;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** {@code report.html}. The template reads the methods and fields of this class by name. */
public final class RunPage {
  private static final String UPLOT = "/META-INF/resources/webjars/uplot/1.6.30/";
  private static final int MOST_POOLS = 50;

  final Figures run;
  final List<LogExcerpt.Line> log;
  final List<TimelineEvent> events;

  private RunPage(Figures run, Path log) {
    this.run = run;
    this.events = TimelineEvent.of(run);
    long anchor = run.budgets().stream().mapToLong(GraceBudget::began).min().orElse(run.endOf(0));
    this.log = LogExcerpt.read(log, anchor, events);
  }

  public static void write(Path runFolder, Figures run) {
    Template.write(
        runFolder.resolve("report.html"),
        "report.html",
        new RunPage(run, runFolder.resolve("target.log")));
  }

  record Check(Finding finding, String tone, List<StuckWork> stuck) {}

  record Tile(Object value, String name, boolean bad) {}

  record Share(String label, String meaning, int count, String percent, boolean bad) {}

  String tone() {
    return Words.of(run.judgement().verdict());
  }

  String score() {
    int on = run.judgement().findings().size() - run.judgement().findings(Verdict.SKIPPED).size();
    return run.judgement().findings(Verdict.PASS).size()
        + " of "
        + Words.count(on, "check")
        + " passed, "
        + run.judgement().notChecked().size()
        + " not checked";
  }

  List<Check> problems() {
    return run.problems().stream().map(this::check).toList();
  }

  List<Check> checks() {
    return Stream.concat(run.problems().stream(), run.judgement().findings(Verdict.PASS).stream())
        .map(this::check)
        .toList();
  }

  private Check check(Finding finding) {
    List<StuckWork> stuck = StuckWork.group(run.history(), finding.stacks());
    return new Check(finding, Words.of(finding.verdict()), stuck.stream().limit(1).toList());
  }

  List<Tile> tiles() {
    Tally tally = run.tally();
    List<Tile> tiles = new ArrayList<>();
    tiles.add(new Tile(tally.submitted(), "submitted", false));
    tiles.add(new Tile(tally.accepted(), "accepted", false));
    tiles.add(new Tile(tally.of(Ending.REJECTED), "rejected", false));
    Long interrupted = run.interrupted();
    if (interrupted != null) {
      tiles.add(new Tile(interrupted, "interrupted", false));
    }
    tiles.add(new Tile(tally.everHandedBack(), "handed back", false));
    tiles.add(new Tile(tally.of(Ending.LOST), "lost", tally.of(Ending.LOST) > 0));
    GraceBudget budget = run.budget().orElse(null);
    if (budget != null) {
      String left = budget.exited() ? Words.time(budget.margin()) : "none";
      tiles.add(new Tile(left, "grace left", !budget.exited()));
    }
    return tiles;
  }

  /** What {@code timeline.js} draws. */
  String timeline() {
    ObjectNode json = Json.object().put("end", Json.seconds(run.end()));
    LongSummaryStatistics stops =
        run.budgets().stream()
            .flatMapToLong(budget -> LongStream.of(budget.began(), budget.began() + budget.used()))
            .summaryStatistics();
    if (stops.getCount() > 0) {
      json.putArray("shutdown").add(stops.getMin() / 1e6).add(stops.getMax() / 1e6);
    }
    Json.each(json, "lanes", run.replicas(), (node, replica) -> Lane.write(node, replica, run));
    Json.each(json, "events", events, (node, event) -> event.writeTo(node));
    json.putArray("charts").addAll(Charts.of(run));
    return json.toString();
  }

  List<String> replays() {
    return ReplayNotes.of(run.history().plan());
  }

  List<BudgetBar> budget() {
    return run.budgets().stream().map(budget -> BudgetBar.of(budget, run.history())).toList();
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
    String percent = Words.percent((double) count / Math.max(1, run.tally().submitted()));
    return new Share(ending.label(), meaning, count, percent, ending == Ending.LOST && count > 0);
  }

  List<LostTasks> lost() {
    return LostTasks.of(run);
  }

  List<StuckWork> stuckWork() {
    return StuckWork.of(run);
  }

  List<PoolCard> pools() {
    return cards(true);
  }

  List<PoolCard> otherPools() {
    return cards(false);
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
        .map(use -> PoolCard.of(use, run))
        .toList();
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
