package dev.lastcall.report;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lastcall.report.write.Json;
import dev.lastcall.report.write.Links;
import dev.lastcall.scenario.Words;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * One run folder as the suite's index shows it.
 *
 * @param name the folder's path below the suite's
 * @param verdict a run's verdict, or {@link #NO_REPORT}
 * @param facts the runtime and the counts in a line
 * @param problems why it did not pass
 */
record SuiteRow(String name, String verdict, String facts, List<String> problems) {
  static final String NO_REPORT = "no-report";

  /** From the worst to the best. */
  static final List<String> VERDICTS = List.of("fail", NO_REPORT, "inconclusive", "pass");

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
    List<String> problems = new ArrayList<>();
    for (JsonNode check : report.path("checks")) {
      if (Set.of("fail", "inconclusive").contains(check.path("verdict").asText())) {
        problems.add(check.path("id").asText() + ": " + check.path("headline").asText());
      }
    }
    return new SuiteRow(name, verdict, facts(report), problems);
  }

  private static SuiteRow unreadable(String name, String why) {
    return new SuiteRow(name, NO_REPORT, "", List.of(why));
  }

  private static String facts(JsonNode report) {
    JsonNode tasks = report.path("tasks");
    JsonNode margin = report.path("timings").path("margin");
    return "%s runtime, %s, %s accepted, %s lost%s%s"
        .formatted(
            report.path("runtime").asText(),
            Words.count(tasks.path("submitted").asLong(), "task"),
            tasks.path("accepted").asLong(),
            tasks.path("lost").asLong(),
            notChecked(report),
            margin.isNumber() ? ", margin " + Words.time(Math.round(margin.asDouble() * 1e6)) : "");
  }

  private static String notChecked(JsonNode report) {
    int count = report.path("notChecked").size();
    return count == 0 ? "" : ", " + count + " not checked";
  }

  /** This row, as one that the present call did not make. */
  SuiteRow earlier() {
    String note = facts.isEmpty() ? "from an earlier call" : facts + ", from an earlier call";
    return new SuiteRow(name, verdict, note, problems);
  }

  String title() {
    return facts.isEmpty() ? name : name + ": " + facts;
  }

  String label() {
    return verdict.replace('-', ' ').toUpperCase(Locale.ROOT);
  }

  /** The relative address of the run's page, or empty. */
  String link() {
    return verdict.equals(NO_REPORT) ? "" : Links.toReport(name);
  }
}
