package dev.lastcall.scenario;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rules for where outcomes are read. */
final class OutcomeRules {
  static void require(Key key, Outcomes outcomes, Scenario scenario) {
    key.then("states").require(!outcomes.states().isEmpty(), "lists no state.");
    source(key, outcomes.source(), scenario);
    Outcomes.Source once = outcomes.once();
    if (once != null) {
      key.then("once")
          .require(
              !(once instanceof Outcomes.Status || once instanceof Outcomes.Response),
              "needs a source that can show a repeat: calls, messages, log, file or sql.");
      source(key.then("once"), once, scenario);
    }
  }

  private static void source(Key key, Outcomes.Source source, Scenario scenario) {
    if (source instanceof Outcomes.Sql sql) {
      sql(key, sql, scenario);
    } else if (source instanceof Outcomes.File file) {
      key.then("file")
          .require(!file.path().isBlank() && file.path().indexOf(0) < 0, "is not a path.");
    } else if (source instanceof Outcomes.Calls calls) {
      calls(key.then("calls"), calls, scenario);
    } else if (source instanceof Outcomes.Messages messages) {
      MessageRules.requireSource(key.then("messages"), messages, scenario);
    } else if (source instanceof Outcomes.Log log) {
      requireId(key.then("log"), log.line());
      key.then("log").require(log.line().indexOf('\n') < 0, "must be one line.");
    } else if (source instanceof Outcomes.JsonLog log) {
      jsonLog(key.then("log"), log);
    } else if (source instanceof Outcomes.Status status) {
      status(key.then("status"), status, scenario.stop());
    } else if (source instanceof Outcomes.Response response) {
      requireText(key.then("response", "ends-with"), response.endsWith());
      requireText(key.then("response", "contains"), response.contains());
    } else if (!(source instanceof Outcomes.Callback)) {
      key.require(
          scenario.dependencies().values().stream().anyMatch(it -> it.holds(source.getClass())),
          "no dependency of the scenario can show these outcomes.");
    }
  }

  private static void sql(Key key, Outcomes.Sql sql, Scenario scenario) {
    key.then("sql").require(!sql.query().isBlank(), "is empty.");
    requireDatabase(key, sql.database(), scenario);
  }

  /** Refuses SQL at this place unless one database is meant. */
  static void requireDatabase(Key key, @Nullable String name, Scenario scenario) {
    if (name != null) {
      Key database = key.then("database");
      database.require(
          TargetRules.named(database, name, scenario).holds(Outcomes.Sql.class),
          Spelling.quote(name) + " is not a database.");
      return;
    }
    List<String> databases = scenario.databases();
    key.then("sql")
        .require(
            !databases.isEmpty(),
            "needs a database, such as dependencies: {db: {postgres: {init: schema.sql}}}.");
    key.then("sql")
        .require(
            databases.size() == 1,
            "could be for " + String.join(" or ", databases) + ". Name one with database.");
  }

  private static void calls(Key key, Outcomes.Calls calls, Scenario scenario) {
    Key to = key.then("to");
    to.require(
        TargetRules.named(to, calls.dependency(), scenario).holds(Outcomes.Calls.class),
        Spelling.quote(calls.dependency())
            + " is not an http dependency, so its calls cannot be seen.");
    HttpRules.requirePointer(key.then("id"), calls.idPointer());
  }

  private static void jsonLog(Key key, Outcomes.JsonLog log) {
    HttpRules.requirePointer(key.then("id"), log.idPointer());
    HttpRules.requirePointer(key.then("state"), log.statePointer());
    log.where().forEach((field, text) -> HttpRules.requirePointer(key.then("where", field), field));
  }

  private static void status(Key key, Outcomes.Status status, @Nullable Stop stop) {
    requireId(key.then("path"), status.path());
    HttpRules.requirePointer(key.then("json"), status.pointer());
    key.require(
        stop == null || stop.restart() != Stop.Restart.NEVER,
        "a target that has stopped cannot be asked. Remove stop.restart: false.");
  }

  private static void requireText(Key key, @Nullable String text) {
    key.require(text == null || !text.isBlank(), "is blank, so any reply would count as whole.");
  }

  private static void requireId(Key key, String text) {
    key.require(Placeholders.names(text).contains("id"), "needs ${id}, to tell the tasks apart.");
  }
}
