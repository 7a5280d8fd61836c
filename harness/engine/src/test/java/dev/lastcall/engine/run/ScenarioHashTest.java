package dev.lastcall.engine.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lastcall.files.read.ScenarioReader;
import dev.lastcall.scenario.Scenario;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScenarioHashTest {
  @TempDir Path folder;

  private Scenario scenario(String place, String schema, String body) throws IOException {
    Path in = Files.createDirectory(folder.resolve(place));
    Files.writeString(in.resolve("schema.sql"), schema);
    Files.writeString(in.resolve("body.json"), body);
    return ScenarioReader.read(
        Files.writeString(
            in.resolve("s.yaml"),
            """
            target: {image: app}
            dependencies: {db: {postgres: {init: schema.sql}}}
            submit: {path: '/${id}', body-file: body.json}
            outcomes: response
            load: [{rate: 5/s, for: 3s}]
            stop: {at: 2s}
            """));
  }

  @Test
  void coversTheNamedFilesButNotTheirPlaceOrAMovedStop() throws IOException {
    Scenario first = scenario("a", "select 1", "{}");
    assertThat(ScenarioHash.of(first))
        .isEqualTo(ScenarioHash.of(scenario("b", "select 1", "{}")))
        .isEqualTo(ScenarioHash.of(first.withStop(first.stop().withAt(Duration.ofSeconds(1)))))
        .isNotEqualTo(ScenarioHash.of(scenario("c", "select 2", "{}")))
        .isNotEqualTo(ScenarioHash.of(scenario("d", "select 1", "[]")))
        .isNotEqualTo(ScenarioHash.of(first.withTarget(first.target().withEnv("A", "b"))));
  }

  @Test
  void coversTestDataAndSetUpScriptsButNotTheirPlace() throws IOException {
    Set<String> hashes = new HashSet<>();
    for (String texts : List.of("a 1", "a 1", "b 1", "a 2")) {
      Path in = Files.createTempDirectory(folder, "in");
      Files.writeString(in.resolve("d.csv"), "n\n" + texts.charAt(0));
      Files.writeString(in.resolve("seed.sql"), "select " + texts.charAt(2));
      String yaml =
          "{target: {image: app}, dependencies: {db: postgres}, setup: [{sql: seed.sql}], submit:"
              + " {path: '/${data.n}', data: d.csv}, outcomes: response, load: [{burst: 1}]}";
      hashes.add(
          ScenarioHash.of(ScenarioReader.read(Files.writeString(in.resolve("s.yaml"), yaml))));
    }
    assertThat(hashes).hasSize(3);
  }

  @Test
  void coversAManifestsCommandLine() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("s.yaml"),
            """
            target: {image: app}
            submit: {path: /}
            outcomes: response
            load: [{rate: 5/s, for: 3s}]
            stop: {at: 1s, kubernetes: pod.yaml}
            """);
    Set<String> hashes = new HashSet<>();
    for (String start : List.of("args: [a]", "args: [b]", "command: [a]", "command: [b]")) {
      Files.writeString(
          folder.resolve("pod.yaml"), "{kind: Pod, spec: {containers: [{" + start + "}]}}");
      hashes.add(ScenarioHash.of(ScenarioReader.read(file)));
    }
    assertThat(hashes).hasSize(4);
  }
}
