package dev.lastcall.report;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lastcall.report.figures.Stoppage;
import dev.lastcall.report.write.Json;
import dev.lastcall.report.write.Links;
import dev.lastcall.scenario.Words;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/**
 * One run folder as the suite's index shows it.
 *
 * @param name the folder's path below the suite's
 * @param verdict a run's verdict, or {@link #NO_REPORT}
 * @param facts the runtime and the counts in a line
 * @param load the load in words, or empty
 * @param problems why it did not pass, the most harmful first
 */
record SuiteRow(
    String name, String verdict, Harm harm, String facts, String load, List<String> problems) {
  private static final int MOST_PROBLEMS = 3;

  static final String NO_REPORT = "no-report";

  /** From the worst to the best. */
  static final List<String> VERDICTS = List.of("fail", NO_REPORT, "inconclusive", "pass");

  static final Comparator<SuiteRow> WORST_FIRST =
      Comparator.<SuiteRow>comparingInt(row -> VERDICTS.indexOf(row.verdict))
          .thenComparing(SuiteRow::harm, Harm.WORST_FIRST);

  static SuiteRow read(Path folder, String name) {
    JsonNode report;
    try {
      report = Json.read(folder.resolve(JsonReport.NAME));
    } catch (IOException e) {
      return unreadable(
          name, "report.json is missing or damaged: the run has not reached a verdict");
    }
    String verdict = report.path("verdict").asText();
    if (report.path("format").asInt() != JsonReport.FORMAT || !VERDICTS.contains(verdict)) {
      return unreadable(name, "report.json is not in format " + JsonReport.FORMAT);
    }
    List<String> failed = checks(report, "fail").map(check -> check.path("id").asText()).toList();
    return new SuiteRow(
        name,
        verdict,
        Harm.of(failed, report.at("/tasks/lost").asLong()),
        facts(report),
        items(report.at("/tested/load")).map(JsonNode::asText).collect(joining(" ")),
        problems(report));
  }

  private static SuiteRow unreadable(String name, String why) {
    return new SuiteRow(name, NO_REPORT, Harm.NONE, "", "", List.of(why));
  }

  private static List<String> problems(JsonNode report) {
    if (report.path("cutShort").isTextual()) {
      return List.of("cut short: " + Stoppage.of(report.path("cutShort").asText()).headline());
    }
    return Stream.concat(checks(report, "fail"), checks(report, "inconclusive"))
        .map(check -> check.path("id").asText() + ": " + check.path("headline").asText())
        .toList();
  }

  private static Stream<JsonNode> checks(JsonNode report, String verdict) {
    return items(report.path("checks"))
        .filter(check -> check.path("verdict").asText().equals(verdict))
        .sorted(Comparator.comparingInt(check -> Harm.rank(check.path("id").asText())));
  }

  private static Stream<JsonNode> items(JsonNode list) {
    return StreamSupport.stream(list.spliterator(), false);
  }

  private static String facts(JsonNode report) {
    JsonNode tasks = report.path("tasks");
    if (report.path("cutShort").isTextual() && tasks.path("submitted").asLong() == 0) {
      return report.path("runtime").asText() + " runtime, the load never began";
    }
    JsonNode margin = report.path("timings").path("margin");
    return "%s runtime, %s, %s accepted, %s completed, %s lost%s, %s"
        .formatted(
            report.path("runtime").asText(),
            Words.count(tasks.path("submitted").asLong(), "task"),
            tasks.path("accepted").asLong(),
            report.at("/outcomes/completed").asLong(),
            tasks.path("lost").asLong(),
            notChecked(report),
            margin.isNumber()
                ? "margin " + Words.time(Math.round(margin.asDouble() * 1e6))
                : "no shutdown tested");
  }

  private static String notChecked(JsonNode report) {
    int count = report.path("notChecked").size();
    return count == 0 ? "" : ", " + Words.count(count, "thing") + " not checked";
  }

  /** This row, as one that the present call did not make. */
  SuiteRow earlier() {
    String note = facts.isEmpty() ? "from an earlier call" : facts + ", from an earlier call";
    return new SuiteRow(name, verdict, harm, note, load, problems);
  }

  /** The page shows only these, since the run's own is a click away. */
  List<String> worstProblems() {
    int more = problems.size() - MOST_PROBLEMS;
    return more <= 1
        ? problems
        : Stream.concat(problems.stream().limit(MOST_PROBLEMS), Stream.of("and " + more + " more"))
            .toList();
  }

  String title() {
    return facts.isEmpty() ? name : name + ": " + facts;
  }

  String label() {
    return verdict.replace('-', ' ').toUpperCase(Locale.ROOT);
  }

  /** The relative address of the run's page, or empty. */
  String link() {
    return verdict.equals(NO_REPORT) ? "" : address();
  }

  /** Where the run's page is, or will be. */
  String address() {
    return Links.toReport(name);
  }
}
