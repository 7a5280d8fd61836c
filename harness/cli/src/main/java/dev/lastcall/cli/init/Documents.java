package dev.lastcall.cli.init;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.lastcall.files.yaml.SourceFile;
import dev.lastcall.files.yaml.Yaml;
import dev.lastcall.files.yaml.YamlValue;
import dev.lastcall.scenario.Limits;
import dev.lastcall.scenario.SetupException;
import java.io.IOException;
import java.io.Reader;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.snakeyaml.engine.v2.api.YamlUnicodeReader;
import org.snakeyaml.engine.v2.nodes.ScalarNode;

/** Reads JSON and YAML, on disk or in a jar, into one kind of tree. */
final class Documents {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Pattern TYPED =
      Pattern.compile("true|false|-?(0|[1-9]\\d{0,17})(\\.\\d{1,18})?");

  /** The file's documents. The error for a faulty one quotes none of its lines. */
  static List<JsonNode> read(Path file) {
    String text = text(file);
    try {
      // YAML is no superset of JSON where that is indented with tabs.
      return text.stripLeading().startsWith("{") && !file.toString().matches(".*\\.ya?ml")
          ? List.of(JSON.readTree(text))
          : Yaml.documents(new SourceFile(Path.of(name(file)), text)).stream()
              .map(Documents::tree)
              .toList();
    } catch (JsonProcessingException e) {
      String line = e.getLocation() == null ? "" : ":" + e.getLocation().getLineNr();
      throw new SetupException(name(file) + line + ": not valid JSON.", e);
    } catch (SetupException e) {
      throw new SetupException(String.valueOf(e.getMessage()).replaceFirst("(?s)\n.*", ""), e);
    }
  }

  /** The object or array that a text spells, if it does. */
  static Optional<JsonNode> json(String text) {
    try {
      return Optional.of(JSON.readTree(text)).filter(JsonNode::isContainerNode);
    } catch (JsonProcessingException notJson) {
      return Optional.empty();
    }
  }

  static String text(Path file) {
    try {
      if (Files.size(file) > Limits.FILE_MEGABYTES << 20) {
        throw new SetupException(name(file) + " is over " + Limits.FILE_MEGABYTES + " MB.");
      }
      try (Reader reader = new YamlUnicodeReader(Files.newInputStream(file))) {
        StringWriter text = new StringWriter();
        reader.transferTo(text);
        return text.toString();
      } catch (CharacterCodingException notUnicode) {
        // The encoding that Java prescribes for .properties.
        return Files.readString(file, StandardCharsets.ISO_8859_1);
      }
    } catch (IOException e) {
      throw new SetupException(name(file) + " cannot be read.", e);
    }
  }

  static String name(Path file) {
    return String.valueOf(file.getFileName());
  }

  /** An object's fields in the order written, and none for any other node. */
  static Map<String, JsonNode> fields(JsonNode node) {
    Map<String, JsonNode> fields = new LinkedHashMap<>();
    node.fieldNames().forEachRemaining(name -> fields.put(name, node.get(name)));
    return fields;
  }

  static Stream<JsonNode> items(JsonNode node) {
    return StreamSupport.stream(node.spliterator(), false);
  }

  private static JsonNode tree(YamlValue value) {
    if (value.node() instanceof ScalarNode scalar) {
      String text = scalar.getValue();
      if (!scalar.isPlain() || !TYPED.matcher(text).matches()) {
        return value.isEmpty() ? NullNode.instance : TextNode.valueOf(text);
      }
      return text.endsWith("e")
          ? BooleanNode.valueOf(text.equals("true"))
          : DecimalNode.valueOf(new BigDecimal(text));
    }
    if (value.isList()) {
      return JSON.createArrayNode().addAll(value.items().stream().map(Documents::tree).toList());
    }
    ObjectNode object = JSON.createObjectNode();
    value.entries().forEach((name, entry) -> object.set(name, tree(entry)));
    return object;
  }
}
