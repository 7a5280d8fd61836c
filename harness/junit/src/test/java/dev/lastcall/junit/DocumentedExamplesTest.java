package dev.lastcall.junit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.lastcall.files.read.ScenarioReader;
import dev.lastcall.files.read.ScenarioSchema;
import dev.lastcall.recordings.ReplayKeys;
import dev.lastcall.scenario.Scenario;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the README and the docs show can be used as it is shown. */
class DocumentedExamplesTest {
  private static final Path PROJECT = Path.of("../..");

  /** What a page takes for granted when it shows less than a whole class. */
  private static final String SURROUNDINGS =
      """
      import static dev.lastcall.junit.Scenarios.*;
      import static java.time.Duration.*;
      import dev.lastcall.engine.certify.CertifyOptions;
      import dev.lastcall.junit.*;
      import dev.lastcall.scenario.Outcomes;
      import dev.lastcall.scenario.Scenario;
      import java.nio.file.Path;
      import org.junit.jupiter.api.*;
      import org.junit.jupiter.api.extension.RegisterExtension;

      class Example {
        interface Redis { java.util.Set<String> smembers(String key); }
        Redis client;
        org.testcontainers.containers.GenericContainer<?> redis;
        ScenarioSpec checkout;
        %s
      }
      """;

  @TempDir Path folder;

  @Test
  void everyJavaSnippetCompiles() throws IOException {
    List<String> arguments =
        new ArrayList<>(List.of("-proc:none", "-encoding", "UTF-8", "-d", folder.toString()));
    List<String> snippets = blocks("java");
    for (int i = 0; i < snippets.size(); i++) {
      String source = "package snippet" + i + ";\n" + whole(snippets.get(i));
      arguments.add(Files.writeString(folder.resolve("Snippet" + i + ".java"), source).toString());
    }
    ByteArrayOutputStream errors = new ByteArrayOutputStream();

    int exit =
        ToolProvider.getSystemJavaCompiler()
            .run(null, null, errors, arguments.toArray(String[]::new));

    assertThat(snippets).hasSizeGreaterThan(4);
    assertThat(exit).as("%s", errors.toString(UTF_8)).isZero();
  }

  private static String whole(String snippet) {
    if (Pattern.compile("(?m)^class ").matcher(snippet).find()) {
      return snippet;
    }
    return SURROUNDINGS.formatted(
        snippet.contains("@Test") ? snippet : "void run() {" + snippet + "}");
  }

  @Test
  void everyWholeScenarioReads() throws IOException {
    Predicate<String> hasTarget = Pattern.compile("(?m)^target:").asPredicate();
    List<String> scenarios =
        blocks("ya?ml").stream()
            .filter(hasTarget.and(Pattern.compile("(?m)^(load|workloads):").asPredicate()))
            // Reading one runs Compose, which the build does not need.
            .filter(yaml -> !yaml.contains("compose:"))
            .toList();
    Files.createDirectories(folder.resolve("stubs"));
    Files.createDirectories(folder.resolve("target"));
    Files.createDirectories(folder.resolve("build/install/mailer"));

    assertThat(scenarios).hasSizeGreaterThan(3);
    for (String yaml : scenarios) {
      for (var named : Pattern.compile("[\\w/-]+\\.(jar|sql)").matcher(yaml).results().toList()) {
        Files.writeString(folder.resolve(named.group()), "");
      }
      Scenario scenario = ScenarioReader.read(Files.writeString(folder.resolve("s.yaml"), yaml));
      assertThat(scenario.tasks()).as(yaml).isPositive();
    }
  }

  @Test
  void everyKeyIsAMethodOfItsNameOrIsInTheTableOfThoseThatDiffer() throws IOException {
    Set<String> methods =
        Stream.concat(
                Stream.of(Scenarios.class),
                Stream.of(Scenarios.class.getMethods()).map(Method::getReturnType))
            .flatMap(type -> Stream.of(type.getMethods()))
            .map(method -> method.getName().toLowerCase(Locale.ROOT))
            .collect(Collectors.toSet());
    String page = Files.readString(PROJECT.resolve("docs/java.md"));
    Set<String> keys = new TreeSet<>();
    collectKeys(new ObjectMapper().readTree(ScenarioSchema.text()), keys);
    keys.removeAll(ReplayKeys.KEYS.keySet());

    assertThat(keys).contains("capacity", "body-file");
    assertThat(keys.stream().filter(key -> !methods.contains(key.replace("-", ""))))
        .allSatisfy(
            key -> assertThat(page).as(key).containsPattern("(?m)^\\|[^|]*[`.]" + key + "[`:]"));
  }

  private static void collectKeys(JsonNode schema, Set<String> keys) {
    schema.path("properties").fieldNames().forEachRemaining(keys::add);
    schema.forEach(part -> collectKeys(part, keys));
  }

  private static List<String> blocks(String language) throws IOException {
    Pattern block = Pattern.compile("(?ms)^ *```" + language + "\\R(.*?)^ *```");
    List<String> blocks = new ArrayList<>();
    try (Stream<Path> docs = Files.list(PROJECT.resolve("docs"))) {
      for (Path page : Stream.concat(Stream.of(PROJECT.resolve("README.md")), docs).toList()) {
        if (page.toString().endsWith(".md")) {
          block.matcher(Files.readString(page)).results().forEach(it -> blocks.add(it.group(1)));
        }
      }
    }
    return blocks;
  }
}
