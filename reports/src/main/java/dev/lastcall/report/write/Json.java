package dev.lastcall.report.write;

import static dev.lastcall.history.Micros.NEVER;

import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Builds and writes the JSON files that people and their scripts read. */
public final class Json {
  private static final ObjectMapper MAPPER = new ObjectMapper();

  private Json() {}

  public static ObjectNode object() {
    return MAPPER.createObjectNode();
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
}
