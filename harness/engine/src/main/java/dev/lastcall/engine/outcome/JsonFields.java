package dev.lastcall.engine.outcome;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lastcall.scenario.Outcomes;
import dev.lastcall.scenario.Placeholders;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Log lines that are JSON objects, read by their fields. */
final class JsonFields implements LogSource.Format {

  private final Outcomes.JsonLog log;
  private final Map<String, String> where = new HashMap<>();

  JsonFields(Outcomes.JsonLog log, UnaryOperator<String> values) {
    this.log = log;
    log.where().forEach((pointer, text) -> where.put(pointer, Placeholders.fill(text, values)));
  }

  @Override
  public void find(String line, long nanoTime, Consumer<Match> sink) {
    // A launcher may put a time or a name before the object.
    int start = line.indexOf('{');
    if (start < 0) {
      return;
    }
    JsonNode fields = JsonText.parse(line.substring(start));
    String id = text(fields, log.idPointer());
    if (id != null
        && where.entrySet().stream()
            .allMatch(wanted -> wanted.getValue().equals(text(fields, wanted.getKey())))) {
      String pointer = log.statePointer();
      // A line with no state where one is wanted is not about the task's end.
      String state = pointer == null ? null : text(fields, pointer);
      if (pointer == null || state != null) {
        sink.accept(new Match(List.of(id), state, nanoTime, new Match.Line(line, 0, 0)));
      }
    }
  }

  private static @Nullable String text(JsonNode fields, String pointer) {
    JsonNode value = fields.at(pointer);
    return value.isValueNode() && !value.isNull() ? value.asText() : null;
  }

  @Override
  public boolean hasState() {
    return log.statePointer() != null;
  }

  @Override
  public String advice() {
    return "outcomes.log needs a JSON line with the task's id at "
        + log.idPointer()
        + ", which `where` tells from the task's other lines.";
  }
}
