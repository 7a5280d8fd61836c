package dev.lastcall.report.page;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.lastcall.history.Plan;
import dev.lastcall.report.figures.Figures;
import dev.lastcall.report.figures.GraceBudget;
import dev.lastcall.report.figures.Passage;
import dev.lastcall.report.figures.ReplayNotes;
import dev.lastcall.report.figures.Stoppage;
import dev.lastcall.report.figures.Tested;
import dev.lastcall.report.write.Json;
import dev.lastcall.report.write.Template;
import dev.lastcall.scenario.Words;
import dev.lastcall.verdict.Finding;
import dev.lastcall.verdict.Verdict;
import java.nio.file.Path;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** {@code report.html}. The template reads the methods and fields of this class by name. */
public final class RunPage {
  private static final String UPLOT = "/META-INF/resources/webjars/uplot/1.6.30/";
  private static final int MOST_POOLS = 50;

  private static final int MOST_STACKS_OF_A_PROBLEM = 3;

  final Figures run;

  /** The address of the index that lists this run, or empty. */
  final String index;

  final Counts counts;
  final Plan.Description tested;
  final List<LogExcerpt.Line> log;
  final List<TimelineEvent> events;
  final StuckThreads stuckThreads;

  private RunPage(Figures run, Path log, String index) {
    this.run = run;
    this.index = index;
    this.counts = new Counts(run);
    this.tested = Tested.of(run);
    this.events = TimelineEvent.of(run);
    this.stuckThreads = new StuckThreads(run);
    long anchor = run.budgets().stream().mapToLong(GraceBudget::began).min().orElse(run.endOf(0));
    this.log = LogExcerpt.read(log, anchor, events);
  }

  /** {@code index} is the address of the index that lists the run, or empty. */
  public static void write(Path runFolder, Figures run, String index) {
    Template.write(
        runFolder.resolve("report.html"),
        "report.html",
        new RunPage(run, runFolder.resolve("target.log"), index));
  }

  record Check(Finding finding, String tone, List<Passage> passages, List<StuckWork> stuck) {}

  /** Whether there is anything to count or chart. */
  boolean loaded() {
    return judged() || !run.history().tasks().isEmpty();
  }

  /** A run that was cut short has one problem, which leaves every check inconclusive. */
  boolean judged() {
    return run.history().cutShort() == null;
  }

  List<Stoppage> stoppage() {
    return Stream.ofNullable(run.history().cutShort()).map(Stoppage::of).toList();
  }

  String tone() {
    return Words.of(run.judgement().verdict());
  }

  String score() {
    if (!judged()) {
      return (loaded() ? "The run was cut short" : "The load never began")
          + ", so nothing was checked";
    }
    int on = run.judgement().findings().size() - run.judgement().findings(Verdict.SKIPPED).size();
    return run.judgement().findings(Verdict.PASS).size()
        + " of "
        + Words.count(on, "check")
        + " passed, "
        + run.judgement().notChecked().size()
        + " not checked"
        + (run.budget().isPresent() ? "" : ", no shutdown tested");
  }

  List<Check> problems() {
    return judged() ? run.problems().stream().map(this::check).toList() : List.of();
  }

  List<Check> checks() {
    return Stream.concat(run.problems().stream(), run.judgement().findings(Verdict.PASS).stream())
        .map(this::check)
        .toList();
  }

  private Check check(Finding finding) {
    return new Check(
        finding,
        Words.of(finding.verdict()),
        Passage.of(finding.details()),
        stuckThreads.of(finding).stream().limit(MOST_STACKS_OF_A_PROBLEM).toList());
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

  List<LostTasks> lost() {
    return LostTasks.of(run);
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
