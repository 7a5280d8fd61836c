package dev.lastcall.files.read;

import dev.lastcall.scenario.Outcomes;
import dev.lastcall.scenario.Spelling;
import dev.lastcall.scenario.State;
import dev.lastcall.scenario.Words;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads {@code outcomes}. */
final class OutcomesReader {
  private static final List<String> REPEAT_SOURCES = List.of("sql", "file", "log", "calls");
  private static final List<String> SOURCES =
      List.of("sql", "file", "log", "calls", "status", "response");

  private OutcomesReader() {}

  /** The last layer that names a source gives the source, and likewise for states and once. */
  static Outcomes read(List<Value> layers) {
    Fields own = fields(layers.get(layers.size() - 1));
    Fields defaults = fields(layers.get(0));
    if (SOURCES.stream().anyMatch(own::has)) {
      defaults =
          defaults.without(SOURCES).without(own.has("sql") ? List.of() : List.of("database"));
    }
    if (own.has("states") && own.over(defaults).has("response")) {
      throw own.get("states").keyError("does not apply to response, which has no states.");
    }
    Fields outcomes =
        own.over(defaults).without(own.has("response") ? List.of("states") : List.of());
    return new Outcomes(
        source(outcomes, SOURCES),
        outcomes.or("states", OutcomesReader::states, Outcomes.DEFAULT_STATES),
        outcomes.optional("once", once -> source(once.fields(Keys.ONCE), REPEAT_SOURCES)));
  }

  /** The word "response" is short for a map with that key alone. */
  private static Fields fields(Value layer) {
    if (layer.isMap()) {
      Fields outcomes = layer.fields(Keys.OUTCOMES);
      if (!outcomes.or("response", Value::flag, true)) {
        throw outcomes.get("response").error("can only be true. Name another source instead.");
      }
      return outcomes;
    }
    if (!layer.text().equalsIgnoreCase("response")) {
      throw layer.error(
          "must be response, or a map with one of " + String.join(", ", SOURCES) + ".");
    }
    return new Fields(layer, Map.of("response", layer));
  }

  private static Outcomes.Source source(Fields outcomes, List<String> kinds) {
    String kind = outcomes.oneOf(kinds);
    outcomes.onlyWith("database", "sql");
    Value value = outcomes.get(kind);
    return switch (kind) {
      case "sql" -> new Outcomes.Sql(value.text(), outcomes.optional("database", Value::text));
      case "file" -> new Outcomes.File(value.text());
      case "log" -> log(value);
      case "calls" -> calls(value);
      case "status" -> status(value);
      default -> new Outcomes.Response();
    };
  }

  private static Outcomes.Source log(Value value) {
    if (!value.isMap()) {
      return new Outcomes.Log(value.literal().replaceFirst("\n$", ""));
    }
    Fields log = value.fields(Keys.JSON_LOG);
    return new Outcomes.JsonLog(
        log.get("id").text(),
        log.optional("state", Value::text),
        log.or("where", Value::texts, Map.of()));
  }

  private static Outcomes.Source calls(Value value) {
    if (!value.isMap()) {
      return new Outcomes.Calls(value.text(), null, null, null);
    }
    Fields calls = value.fields(Keys.CALLS);
    return new Outcomes.Calls(
        calls.get("to").text(),
        calls.optional("method", SubmitReader::method),
        calls.optional("path", Value::text),
        calls.optional("id", Value::literal));
  }

  private static Outcomes.Source status(Value value) {
    if (!value.isMap()) {
      return new Outcomes.Status(value.text(), null);
    }
    Fields status = value.fields(Keys.STATUS);
    return new Outcomes.Status(status.get("path").text(), status.optional("json", Value::literal));
  }

  private static Map<String, State> states(Value value) {
    Fields lists = value.fields(Keys.STATES);
    Map<String, State> states = new HashMap<>();
    for (State state : State.values()) {
      for (Value word : lists.or(Words.of(state), Value::items, List.<Value>of())) {
        State other = states.put(word.literal(), state);
        if (other != null && other != state) {
          throw word.error(
              Spelling.quote(word.literal()) + " is also listed as " + Words.of(other) + ".");
        }
      }
    }
    return states;
  }
}
