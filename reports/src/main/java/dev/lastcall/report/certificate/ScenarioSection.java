package dev.lastcall.report.certificate;

import dev.lastcall.history.Plan;
import dev.lastcall.history.Span;
import dev.lastcall.report.figures.Ending;
import dev.lastcall.report.figures.GraceBudget;
import dev.lastcall.report.write.Links;
import dev.lastcall.scenario.Words;
import dev.lastcall.verdict.NotChecked;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.function.ToLongFunction;

/**
 * One scenario's part of the page. The template calls the methods of these records by name.
 *
 * @param place from 1, for the links within the page
 */
record ScenarioSection(int place, CertifiedScenario scenario) {

  Conclusion conclusion() {
    return new Conclusion(scenario);
  }

  boolean cautioned() {
    return !conclusion().cautions().isEmpty();
  }

  List<Fact> facts() {
    Plan.Description words = scenario.words();
    List<String> stop = new ArrayList<>(List.of(words.stop()));
    Span window = scenario.window();
    if (window != null) {
      stop.add(
          "That is run 1. In the others, the stop was moved to between %s and %s into the load."
              .formatted(Words.time(window.from()), Words.time(window.to())));
    }
    return List.of(
        new Fact("Load of each run", words.load()),
        new Fact("Faults", words.faults()),
        new Fact("Stop", stop),
        Fact.of("Settings", scenario.build().settings(), "None."),
        Fact.of("Allowances", scenario.terms().allowances(), "None."),
        Fact.of("Scenario", scenario.hash()));
  }

  /** The tasks of one kind, in all runs and in each. */
  record Count(String name, String meaning, long total, String each) {}

  List<Count> counts() {
    List<Count> counts = new ArrayList<>();
    counts.add(count("submitted", "due to be sent", TaskCounts::submitted));
    counts.add(count("accepted", "taken on by the target", TaskCounts::accepted));
    Arrays.stream(Ending.values())
        .filter(ending -> ending != Ending.UNFINISHED || scenario.tasks().count(ending) > 0)
        .forEach(it -> counts.add(count(it.label(), it.meaning(), tasks -> tasks.count(it))));
    return counts;
  }

  private Count count(String name, String meaning, ToLongFunction<TaskCounts> of) {
    LongSummaryStatistics runs =
        scenario.runs().stream().map(CertifiedRun::tasks).mapToLong(of).summaryStatistics();
    String most = runs.getMax() == runs.getMin() ? "" : " to " + runs.getMax();
    return new Count(name, meaning, runs.getSum(), runs.getMin() + most);
  }

  List<Fact> passed() {
    return scenario.checks().stream().map(this::explained).toList();
  }

  private Fact explained(CertifiedScenario.Passed check) {
    int runs = scenario.runs().size();
    String limit = check.limit().isEmpty() ? "" : " Limit: " + check.limit() + ".";
    String when =
        check.runs() == runs
            ? ""
            : " Only %s of the %s runs could show it.".formatted(check.runs(), runs);
    return Fact.of(check.id(), check.meaning() + limit + when);
  }

  List<Fact> notChecked() {
    return scenario.notChecked().stream().map(this::explained).toList();
  }

  private Fact explained(NotChecked item) {
    String meaning = CheckMeanings.of(item.id());
    return scenario.checksNotRun().contains(item.id())
        ? new Fact(item.id(), List.of(item.reason(), "A pass would have meant: " + meaning))
        : Fact.of(item.id(), item.reason());
  }

  String shutdown() {
    return scenario.exits().map(Exits::describe).orElse("not tested");
  }

  boolean stopped() {
    return scenario.exits().isPresent();
  }

  List<Row> rows() {
    return scenario.runs().stream().map(Row::of).toList();
  }

  record Row(
      int number,
      String link,
      String done,
      String signal,
      String exit,
      String margin,
      String used) {
    static Row of(CertifiedRun run) {
      GraceBudget budget = run.budget();
      String link = Links.toReport(run.folder());
      String done = run.tasks().completed() + " of " + run.tasks().accepted();
      return budget == null
          ? new Row(run.number(), link, done, "none", "", "", "0%")
          : new Row(
              run.number(),
              link,
              done,
              Words.time(run.signal()),
              Words.time(budget.used()),
              Words.time(budget.margin()),
              Words.percent(Math.min(1, (double) budget.used() / Math.max(1, budget.grace()))));
    }
  }
}
