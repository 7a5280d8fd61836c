package dev.lastcall.files.read;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import dev.lastcall.files.keys.ScenarioForm;
import java.util.stream.Collectors;
import java.util.stream.StreamSupport;

/** The JSON Schema from which editors complete scenario files. */
public final class ScenarioSchema {
  public static final String FILE_NAME = "scenario.schema.json";

  private ScenarioSchema() {}

  /** The schema of the keys that are declared on the class path, the same on every system. */
  public static String text() {
    return layOut(
            new ObjectMapper()
                .enable(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS)
                .valueToTree(ScenarioForm.FILE.schema()),
            "\n")
        + "\n";
  }

  /** One line for each key, so that a change to one shows as such. */
  private static String layOut(JsonNode node, String newLine) {
    if (node.toString().split("\"description\"", -1).length <= 2) {
      return node.toString();
    }
    String inner = newLine + "  ";
    return node.isArray()
        ? StreamSupport.stream(node.spliterator(), false)
            .map(it -> layOut(it, newLine))
            .collect(Collectors.joining(", ", "[", "]"))
        : node.properties().stream()
            .map(it -> '"' + it.getKey() + "\": " + layOut(it.getValue(), inner))
            .collect(Collectors.joining("," + inner, "{" + inner, newLine + "}"));
  }
}
