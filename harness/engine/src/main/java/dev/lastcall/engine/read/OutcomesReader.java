package dev.lastcall.engine.read;

import dev.lastcall.scenario.Outcomes;
import dev.lastcall.scenario.Spelling;
import dev.lastcall.scenario.State;
import dev.lastcall.scenario.Words;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads {@code outcomes}. */
final class OutcomesReader {
  private static final List<String> SOURCES = List.of("sql", "file", "log", "calls", "status");

  private OutcomesReader() {}

  /** The last layer that names a source gives the source, and likewise for the states. */
  static Outcomes read(List<Value> layers) {
    Value last = layers.get(layers.size() - 1);
    if (!last.isMap()) {
      if (!last.text().equalsIgnoreCase("response")) {
        throw last.error(
            "must be response, or a map with one of " + String.join(", ", SOURCES) + ".");
      }
      return new Outcomes(new Outcomes.Response(), Outcomes.DEFAULT_STATES);
    }
    Fields outcomes = last.fields(Keys.OUTCOMES);
    if (layers.get(0).isMap()) {
      Fields defaults = layers.get(0).fields(Keys.OUTCOMES);
      if (SOURCES.stream().anyMatch(outcomes::has)) {
        defaults =
            defaults
                .without(SOURCES)
                .without(outcomes.has("sql") ? List.of() : List.of("database"));
      }
      outcomes = outcomes.over(defaults);
    }
    return new Outcomes(
        source(outcomes), outcomes.or("states", OutcomesReader::states, Outcomes.DEFAULT_STATES));
  }

  private static Outcomes.Source source(Fields outcomes) {
    String kind = outcomes.oneOf(SOURCES);
    outcomes.onlyWith("database", "sql");
    Value value = outcomes.get(kind);
    return switch (kind) {
      case "sql" -> new Outcomes.Sql(value.text(), outcomes.optional("database", Value::text));
      case "file" -> new Outcomes.File(value.text());
      case "log" -> new Outcomes.Log(value.literal().replaceFirst("\n$", ""));
      case "calls" -> calls(value);
      default -> status(value);
    };
  }

  private static Outcomes.Source calls(Value value) {
    if (!value.isMap()) {
      return new Outcomes.Calls(value.text(), null, null);
    }
    Fields calls = value.fields(Keys.CALLS);
    return new Outcomes.Calls(
        calls.get("to").text(),
        calls.optional("method", SubmitReader::method),
        calls.optional("path", Value::text));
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
