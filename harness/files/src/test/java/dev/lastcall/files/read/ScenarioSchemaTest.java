package dev.lastcall.files.read;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.lastcall.scenario.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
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
  void theSchemaAndTheReferenceHaveEveryKeyOfTheReader() throws IOException {
    Map<String, List<String>> maps = new HashMap<>(Map.of("recording", RecordingReader.KEYS));
    Stream.of(Keys.values()).forEach(keys -> maps.put(Words.of(keys), keys.names()));
    String reference = Files.readString(Examples.PROJECT.resolve("docs/scenario.md"));

    maps.forEach(
        (name, keys) -> {
          JsonNode definition =
              name.equals("scenario") ? json : json.path("definitions").path(name);
          assertThat(definition.path("properties").fieldNames())
              .toIterable()
              .as(name)
              .containsExactlyInAnyOrderElementsOf(keys);
          assertThat(definition.path("additionalProperties").asBoolean(true)).as(name).isFalse();
          keys.forEach(
              key -> assertThat(reference).containsPattern("`" + key + "`|\\b" + key + ":"));
        });
  }

  @Test
  void everyScenarioOfTheProjectFitsTheSchema() throws IOException {
    List<Path> files =
        files("scenarios", ".yaml").stream()
            .filter(file -> SourceFile.read(file).text().matches("(?s)(.*\n)?target:.*"))
            .toList();

    assertThat(files)
        .isNotEmpty()
        .allSatisfy(
            file -> assertThat(WHOLE.validate(Files.readString(file), InputFormat.YAML)).isEmpty());
  }

  @Test
  void everyExampleInTheDocsFitsTheSchema() throws IOException {
    Schema part =
        SCHEMAS.getSchema(json.deepCopy().without(List.of("required", "oneOf")).toString());
    List<String> examples = new ArrayList<>();
    for (Path page :
        Stream.concat(files("docs", ".md").stream(), files("README.md", ".md").stream()).toList()) {
      examples.addAll(Examples.blocks(page));
    }
    examples.removeIf(
        yaml ->
            !Pattern.compile(
                    "(?m)^(target|dependencies|submit|outcomes|load|workloads|faults|stop|expect):")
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
