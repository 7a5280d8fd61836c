package dev.lastcall.files.read;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.lastcall.files.yaml.SourceFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScenarioSchemaTest {
  private static final SchemaRegistry SCHEMAS =
      SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7);
  private static final Schema WHOLE = SCHEMAS.getSchema(ScenarioSchema.text());

  private final ObjectNode json = (ObjectNode) new ObjectMapper().readTree(ScenarioSchema.text());

  ScenarioSchemaTest() throws IOException {}

  @Test
  void everyKeyIsDescribedInTheSchemaAndInTheReference() throws IOException {
    String reference =
        Files.readString(Examples.PROJECT.resolve("docs/scenario.md"))
            + Files.readString(Examples.PROJECT.resolve("docs/setup.md"));
    List<JsonNode> maps = new ArrayList<>();
    collectMaps(json, maps);
    assertThat(maps).hasSizeGreaterThan(25);
    for (JsonNode map : maps) {
      assertThat(map.path("additionalProperties").asBoolean(true)).isFalse();
      for (Map.Entry<String, JsonNode> key : map.path("properties").properties()) {
        assertThat(key.getValue().path("description").asText()).as(key.getKey()).endsWith(".");
        assertThat(reference).containsPattern("`" + key.getKey() + "`|\\b" + key.getKey() + ":");
      }
    }
  }

  private static void collectMaps(JsonNode schema, List<JsonNode> maps) {
    if (schema.has("properties")) {
      maps.add(schema);
    }
    schema.forEach(part -> collectMaps(part, maps));
  }

  @Test
  void everyScenarioOfTheProjectFitsTheSchema() throws IOException {
    List<Path> files =
        files("scenarios", ".yaml").stream()
            .filter(file -> SourceFile.read(file).text().matches("(?s)(.*\n)?target:.*"))
            .toList();

    Schema published =
        SCHEMAS.getSchema(Files.readString(Examples.PROJECT.resolve("docs/scenario.schema.json")));
    assertThat(files)
        .isNotEmpty()
        .allSatisfy(
            file ->
                assertThat(published.validate(Files.readString(file), InputFormat.YAML)).isEmpty());
  }

  @Test
  void everyExampleInTheDocsFitsTheSchema() throws IOException {
    // The published schema has the kinds of every module.
    ObjectNode published =
        (ObjectNode)
            new ObjectMapper()
                .readTree(Examples.PROJECT.resolve("docs/scenario.schema.json").toFile());
    Schema part = SCHEMAS.getSchema(published.without(List.of("required", "oneOf")).toString());
    List<String> examples = new ArrayList<>();
    for (Path page :
        Stream.concat(files("docs", ".md").stream(), files("README.md", ".md").stream()).toList()) {
      examples.addAll(Examples.blocks(page));
    }
    examples.removeIf(
        yaml ->
            !Pattern.compile(
                    "(?m)^(target|dependencies|setup|submit|outcomes|load|workloads|faults|stop|expect):")
                .matcher(yaml)
                .find());

    assertThat(examples)
        .hasSizeGreaterThan(5)
        .allSatisfy(yaml -> assertThat(part.validate(yaml, InputFormat.YAML)).isEmpty());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "stop: {at: 2s, grase: 1s}",
        "stop: {at: 2}",
        "load: [{rate: 5/s}]",
        "target: {jar: a, image: b}",
        "-load"
      })
  void theSchemaShowsAnEditorAMistake(String change) {
    assertThat(WHOLE.validate(Examples.changed(), InputFormat.YAML)).isEmpty();
    assertThat(WHOLE.validate(Examples.changed(change), InputFormat.YAML)).isNotEmpty();
  }

  private static List<Path> files(String under, String ending) throws IOException {
    Path root = Examples.PROJECT.resolve(under);
    try (Stream<Path> files = Files.exists(root) ? Files.walk(root) : Stream.empty()) {
      return files
          .filter(
              file ->
                  file.toString().endsWith(ending)
                      && !file.toString().matches(".*[/\\\\]target[/\\\\].*"))
          .toList();
    }
  }
}
