package dev.lastcall.engine.log;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.Optional;
import java.util.regex.Pattern;

/** A log line as a person would read it, with no colour codes and no JSON escapes. */
public final class PlainText {
  private static final Pattern COLOUR = Pattern.compile("\\e\\[[0-9;?]*[A-Za-z]");
  private static final ObjectMapper JSON = new ObjectMapper();

  private PlainText() {}

  /** The line and, if it is JSON, each of its texts on a line of its own. */
  public static String searchable(String line) {
    StringBuilder all = new StringBuilder(line);
    json(line).ifPresent(record -> addTexts(record, all));
    return withoutColour(all.toString());
  }

  /** The line, or the lines that a plain log would have for its JSON record. */
  static String readable(String line) {
    Optional<JsonNode> record = json(line);
    if (record.isEmpty() && line.startsWith("{\"")) {
      // A record that was too long to keep whole still has the start of its stack trace.
      return withoutColour(line.replace("\\n", "\n").replace("\\t", "\t"));
    }
    return withoutColour(
        record.map(JsonRecord::plain).filter(text -> !text.isEmpty()).orElse(line));
  }

  private static String withoutColour(String text) {
    return COLOUR.matcher(text).replaceAll("");
  }

  /** The line's record, if it is one of a JSON log. */
  static Optional<JsonNode> json(String line) {
    String plain = withoutColour(line).strip();
    try {
      return plain.startsWith("{") ? Optional.of(JSON.readTree(plain)) : Optional.empty();
    } catch (JsonProcessingException notJson) {
      return Optional.empty();
    }
  }

  private static void addTexts(JsonNode node, StringBuilder all) {
    if (node.isTextual()) {
      all.append('\n').append(node.asText());
    }
    node.forEach(child -> addTexts(child, all));
  }
}
