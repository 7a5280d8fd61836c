package dev.lastcall.cli.init;

import dev.lastcall.scenario.SetupException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Writes where the evidence may be. It never chooses: a row that is stored when a task is accepted
 * looks just like one that is stored when it is done, and would make every run pass.
 */
final class OutcomeHints {
  private static final Pattern TABLE =
      Pattern.compile(
          "(?i)create\\s+table\\s+(?:if\\s+not\\s+exists\\s+)?([\\w.\"`]+)\\s*\\(([^;]*)");
  private static final Pattern STATE =
      Pattern.compile("(?i)(?:^|,)\\s*[\"`]?(\\w*(?:status|state))\\b");

  /** With no operation, the request is the starter's own. */
  static void write(
      Block outcomes, Contents contents, boolean hasDatabase, Optional<TaskRequest.Written> task) {
    String id = task.map(TaskRequest.Written::words).orElse("${id}");
    outcomes.todo(
        "Replace the log line with what shows that a task's work has ENDED. A task is known by "
            + id
            + ".");
    outcomes.lines("log: 'done ${id}'");
    if (hasDatabase) {
      outcomes.note(
          "sql: select "
              + task.map(TaskRequest.Written::column).orElse("id")
              + ", "
              + stateAndTable(contents, task.map(it -> it.operation().resource()).orElse("jobs")));
      outcomes.note("states: {completed: [DONE]}");
    }
    if (task.filter(it -> !it.operation().success().equals("202")).isPresent()) {
      outcomes.note("response: true  # only if all the work is done before the reply");
    }
  }

  /** From the migration of the table that is named most like the resource. */
  private static String stateAndTable(Contents contents, String resource) {
    String stem = AppConfig.key(resource).replaceFirst("(ie|e)?s$", "");
    for (Path file : contents.files(".*\\.sql")) {
      String sql;
      try {
        sql = Documents.text(file).replaceAll("--.*", "");
      } catch (SetupException tooLarge) {
        continue;
      }
      for (MatchResult table : TABLE.matcher(sql).results().toList()) {
        Matcher state = STATE.matcher(table.group(2));
        if (AppConfig.key(table.group(1)).contains(stem) && state.find()) {
          return state.group(1)
              + " from "
              + table.group(1)
              + "  # a table in "
              + Documents.name(file);
        }
      }
    }
    return "state from jobs";
  }
}
