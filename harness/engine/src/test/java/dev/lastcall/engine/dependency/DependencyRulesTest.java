package dev.lastcall.engine.dependency;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lastcall.files.read.ScenarioReader;
import dev.lastcall.scenario.Carrier;
import dev.lastcall.scenario.Dependency;
import dev.lastcall.scenario.Effect;
import dev.lastcall.scenario.Fault;
import dev.lastcall.scenario.Outcomes;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.ScenarioRules;
import dev.lastcall.scenario.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class DependencyRulesTest {
  @TempDir Path folder;

  private Scenario scenario(String cache) throws IOException {
    return ScenarioReader.read(
        Files.writeString(
            folder.resolve("rules.yaml"),
            """
            target: {image: shop}
            dependencies:
              db: postgres
              web: http
              cache: {image: {port: 1, %s}}
            submit: {path: '/jobs/${id}'}
            outcomes: {log: 'done ${id}'}
            load: [{rate: 1/s, for: 1s}]
            """
                .formatted(cache)));
  }

  @ParameterizedTest
  @MethodSource("dev.lastcall.engine.dependency.EveryCase#effects")
  void everyEffectHasRules(Effect effect) throws IOException {
    Scenario scenario =
        scenario("name: redis").withFaults(List.of(new Fault("web", Duration.ZERO, null, effect)));

    assertThatNoException().isThrownBy(() -> ScenarioRules.require(scenario));
  }

  @ParameterizedTest
  @MethodSource("dev.lastcall.engine.dependency.EveryCase#sources")
  void everySourceHasRules(Outcomes.Source source) throws IOException {
    record Broker(Carrier carrier) implements Dependency {}
    Scenario plain = reading(source);
    Map<String, Dependency> all = new HashMap<>(plain.dependencies());
    all.put("bus", new Broker(Carrier.KAFKA));
    Scenario scenario = plain.with(Scenario::dependencies, all);

    assertThatNoException().isThrownBy(() -> ScenarioRules.require(scenario));
  }

  private Scenario reading(Outcomes.Source source) throws IOException {
    Scenario plain = scenario("name: redis");
    Workload load = plain.workloads().get(0);
    var outcomes = new Outcomes(source, Outcomes.DEFAULT_STATES);
    return plain.withWorkloads(List.of(load.with(Workload::outcomes, outcomes)));
  }

  @Test
  void anotherModulesSourceNeedsADependencyThatHoldsIt() {
    record Messages() implements Outcomes.Source {}

    assertThatThrownBy(() -> ScenarioRules.require(reading(new Messages())))
        .hasMessageContaining("no dependency of the scenario can show these outcomes");
  }

  @Test
  void envAndArgsTakeThePlaceholdersOfEveryDependency() throws IOException {
    Dependency cache =
        scenario("name: redis, args: ['${cache.port}'], env: {DB: '${db.jdbc-url}'}")
            .dependencies()
            .get("cache");

    assertThat(cache.args()).containsExactly("${cache.port}");
    assertThat(cache.env()).containsEntry("DB", "${db.jdbc-url}");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "name: '${db.host}'",
        "name: redis, args: ['${port}']",
        "name: redis, env: {A: '${web.jdbc-url}'}"
      })
  void butNoOthers(String cache) {
    assertThatThrownBy(() -> scenario(cache)).hasMessageContaining("is not a placeholder here");
  }
}
