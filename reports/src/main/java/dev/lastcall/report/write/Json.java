package dev.lastcall.report.write;

import static dev.lastcall.history.Micros.NEVER;

import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Builds and writes the JSON files that people and their scripts read. */
public final class Json {
  private static final ObjectMapper MAPPER = new ObjectMapper();

  private Json() {}

  public static ObjectNode object() {
    return MAPPER.createObjectNode();
  }

  /** A record's components, under their names. */
  public static ObjectNode object(Record record) {
    return MAPPER.valueToTree(record);
  }

  /** Microseconds as seconds, or null for what did not happen. */
  public static @Nullable Double seconds(long micros) {
    return micros == NEVER ? null : micros / 1e6;
  }

  public static void write(Path file, JsonNode json) {
    var layout = new DefaultPrettyPrinter().withObjectIndenter(new DefaultIndenter("  ", "\n"));
    WholeFile.write(file, out -> MAPPER.writer(layout).writeValue(out, json));
  }

  public static JsonNode read(Path file) throws IOException {
    return MAPPER.readTree(file.toFile());
  }

  /** Adds a list with an object for each item. */
  public static <T> void each(
      ObjectNode json, String field, List<T> items, BiConsumer<ObjectNode, T> fill) {
    ArrayNode array = json.putArray(field);
    items.forEach(item -> fill.accept(array.addObject(), item));
  }
}
