package dev.lastcall.files.write;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lastcall.files.read.ScenarioReader;
import dev.lastcall.scenario.Outcomes;
import dev.lastcall.scenario.Records;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScenarioWriterTest {
  private static final String SHORT =
      """
      target: {image: 'shop/orders:1.4', port: 8080, ready: /health, memory: 256MB}
      dependencies:
        storage:
          http: {stubs: ../stubs}
      submit: {path: /jobs, body: '{"id": "${id}"}'}
      outcomes: {calls: storage}
      load:
        - {rate: 10/s, for: 1.5s}
        - {replay: surge.csv, speed: 2}
      faults:
        - {at: 250ms, target: storage, delay: 5s, share: 50%}
      stop: {at: 2s}
      expect: {capacity: 104}
      """;

  @TempDir Path folder;

  @Test
  void everyScenarioReadsBackEqual() throws IOException {
    Files.createFile(folder.resolve("a b.jar"));
    for (long seed = 0; seed < Integer.getInteger("fuzz.tries", 100); seed++) {
      Scenario scenario = new RandomScenarios(seed * 7919, folder).next();
      Path file = folder.resolve(seed % 2 == 0 ? "out.yaml" : "é/out.yaml");

      ScenarioWriter.write(scenario, file);

      Scenario back = ScenarioReader.read(file);
      assertThat(back.with(Scenario::file, null)).as(Files.readString(file)).isEqualTo(scenario);
    }
  }

  @Test
  void aShortFileStaysShort() throws IOException {
    Files.createDirectory(folder.resolve("stubs"));
    Path file = Files.createDirectory(folder.resolve("cases")).resolve("surge.yaml");
    Files.writeString(file.resolveSibling("surge.csv"), "second,requests\n0,5\n1,50\n2,7\n3,9\n");
    Scenario scenario =
        ScenarioReader.read(Files.writeString(file, SHORT + "settle: 30 seconds\nseed: 0\n"));

    ScenarioWriter.write(scenario, file);

    assertThat(file).hasContent(SHORT);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"{held: submit}", "{held: {reply: storage}, nth: 2, after: 1s, limit: 90ms}"})
  void anAimedStopIsWrittenAsItWasRead(String when) throws IOException {
    Files.createDirectory(folder.resolve("stubs"));
    Path file = Files.createDirectory(folder.resolve("cases")).resolve("aimed.yaml");
    Files.writeString(file.resolveSibling("surge.csv"), "second,requests\n0,5\n1,50\n");
    Scenario scenario =
        ScenarioReader.read(
            Files.writeString(file, SHORT.replace("{at: 2s}", "{when: " + when + "}")));
    ScenarioWriter.write(scenario, file);
    assertThat(scenario.stop().aim()).isNotNull();
    assertThat(ScenarioReader.read(file)).isEqualTo(scenario);
  }

  @Test
  void whatOnlyJavaCanStateIsRefusedAndNothingIsWritten() {
    Scenario scenario = new RandomScenarios(1, folder).next();
    Workload first = scenario.workloads().get(0);
    Outcomes callback = new Outcomes(new Outcomes.Callback(List::of), Outcomes.DEFAULT_STATES);
    Workload workload =
        Records.blank(Workload.class)
            .with(Workload::name, "a")
            .with(Workload::submit, first.submit())
            .with(Workload::outcomes, callback)
            .with(Workload::load, first.load())
            .with(Workload::expect, first.expect());

    assertThatThrownBy(
            () ->
                ScenarioWriter.write(
                    scenario.withWorkloads(List.of(workload)), folder.resolve("a.yaml")))
        .isInstanceOf(SetupException.class)
        .hasMessageContaining("Java callback");
    assertThat(folder).isEmptyDirectory();
  }
}
