package dev.lastcall.report.saved;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.lastcall.scenario.SetupException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads the fields and tables of a history in their fixed order, a row at a time. */
final class Tables {

  private static final int MOST_ROWS = 50_000_000;

  private final JsonParser json;
  private final Map<String, String> repeated = new HashMap<>();

  /** Reads one item of a list whose items are too large to hold as trees. */
  interface ItemReader<T> {
    T read() throws IOException;
  }

  Tables(JsonParser json) {
    this.json = json;
  }

  /** One copy of a text that many rows repeat. */
  String shared(SavedValue text) {
    return repeated.computeIfAbsent(text.text(), Function.identity());
  }

  SavedValue field(String name) throws IOException {
    enter(name);
    json.nextToken();
    return value(name);
  }

  <T> List<T> table(String name, Function<SavedValue, T> reader) throws IOException {
    return list(name, () -> reader.apply(value(name)));
  }

  /** A list of objects, each of which has fields and tables of its own. */
  <T> List<T> objects(String name, ItemReader<T> reader) throws IOException {
    return list(
        name,
        () -> {
          if (!json.isExpectedStartObjectToken()) {
            throw SavedValue.damaged("\"" + name + "\" holds something other than an object");
          }
          T item = reader.read();
          expect(JsonToken.END_OBJECT, "more follows the last table in \"" + name + "\"");
          return item;
        });
  }

  void expect(@Nullable JsonToken token, String otherwise) throws IOException {
    if (json.nextToken() != token) {
      throw SavedValue.damaged(otherwise);
    }
  }

  private <T> List<T> list(String name, ItemReader<T> reader) throws IOException {
    enter(name);
    expect(JsonToken.START_ARRAY, "\"" + name + "\" is not a list");
    List<T> items = new ArrayList<>();
    while (json.nextToken() != JsonToken.END_ARRAY) {
      if (items.size() == MOST_ROWS) {
        throw new SetupException("\"" + name + "\" is past the limit of " + MOST_ROWS + " rows.");
      }
      items.add(reader.read());
    }
    return Collections.unmodifiableList(items);
  }

  private SavedValue value(String name) throws IOException {
    JsonNode node = json.readValueAsTree();
    return new SavedValue(name, node == null ? NullNode.getInstance() : node);
  }

  private void enter(String name) throws IOException {
    if (!name.equals(json.nextFieldName())) {
      throw SavedValue.damaged("\"" + name + "\" is missing or out of place");
    }
  }
}
