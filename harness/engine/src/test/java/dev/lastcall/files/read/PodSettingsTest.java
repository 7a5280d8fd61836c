package dev.lastcall.files.read;

import static dev.lastcall.files.read.Examples.changed;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lastcall.files.write.ScenarioWriter;
import dev.lastcall.scenario.Placeholders;
import dev.lastcall.scenario.Scenario;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

/** A container's env, command and args. These tests only read: nothing is started or called. */
class PodSettingsTest {
  private static final String IMAGE = "image: shop";
  private static final String JAR = "jar: app.jar";

  @TempDir Path folder;

  private Scenario read(String target, String container) throws IOException {
    Files.writeString(
        folder.resolve("k8s.yaml"),
        """
        {kind: Service, metadata: {name: ledger}}
        ---
        {kind: List, items: [{kind: StatefulSet, metadata: {name: stock}},
          {kind: Kafka, metadata: {name: events}}]}
        ---
        {kind: Service, metadata: {name: shop}}
        ---
        {kind: Pod, metadata: {name: shop}, spec: {containers: [{name: shop,
          ports: [{containerPort: 8080}], volumeMounts: [{mountPath: /mounted}], %s}]}}
        """
            .formatted(container));
    return Examples.read(
        folder, changed("target: {" + target + "}", "stop: {at: 2s, kubernetes: k8s.yaml}"));
  }

  private static List<String> leftOut(Scenario scenario) {
    return scenario.stop().kubernetes().leftOut();
  }

  @ParameterizedTest
  @CsvFileSource(resources = "pod-variables.csv", delimiterString = " | ", quoteCharacter = '`')
  void aVariableIsAppliedOrListed(String name, String value, String fate) throws IOException {
    Scenario scenario = read(IMAGE, "env: [{name: %s, value: '%s'}]".formatted(name, value));

    if (fate.equals("applied")) {
      assertThat(leftOut(scenario)).isEmpty();
      assertThat(scenario.target().env()).isEqualTo(Map.of(name, value));
    } else {
      assertThat(scenario.target().env()).isEmpty();
      assertThat(leftOut(scenario))
          .singleElement()
          .asString()
          .startsWith("env " + name + " (")
          .contains(fate);
    }
  }

  @ParameterizedTest
  @CsvFileSource(resources = "pod-commands.csv", delimiterString = " | ", quoteCharacter = '`')
  void aCommandLineIsAppliedAsFarAsItCanBe(
      String target, String container, String started, String listed) throws IOException {
    Scenario scenario = read(target, container);

    String options = scenario.target().env().getOrDefault("JAVA_TOOL_OPTIONS", "");
    assertThat(
            (scenario.target().entrypoint() + " " + scenario.target().args() + " " + options)
                .strip())
        .isEqualTo(started);
    assertThat(leftOut(scenario)).hasToString(listed);
  }

  @Test
  void referencesExpandAsInKubernetes() throws IOException {
    Scenario scenario =
        read(
            IMAGE,
            """
            env: [{name: A, value: 'a$(B)'}, {name: B, value: b}, {name: B, value: c}, {name: EMPTY},
              {name: C, value: '$(B) $$(B) $$$(B) $ ${port} $${x} $$${x} $(EMPTY)${ $(B'}],
              args: ['$(A)']\
            """);

    assertThat(Placeholders.fill(scenario.target().env().get("C"), name -> "filled"))
        .isEqualTo("c $(B) $c $ ${port} ${x} $${x} ${ $(B");
    assertThat(scenario.target().args()).containsExactly("a$(B)");
  }

  @Test
  void whatComesFromTheClusterIsLeftOutWithAllThatRefersToIt() throws IOException {
    Scenario scenario =
        read(
            IMAGE,
            """
            envFrom: [{configMapRef: {name: tuning}}],
              env: [{name: A, value: a}, {name: A, valueFrom: {fieldRef: {fieldPath: x}}},
              {name: B, value: '$(A)'}, {name: C, value: '$(TUNED)'}], args: ['--b=$(B)', --quiet]\
            """);

    assertThat(scenario.target().env()).isEmpty();
    assertThat(scenario.target().args()).containsExactly("--quiet");
    assertThat(leftOut(scenario))
        .containsExactly(
            "envFrom tuning (its values are in the cluster)",
            "env A (valueFrom)",
            "env B (it refers to a variable that was left out)",
            "env C (it refers to a variable that was left out)",
            "args --b (it refers to a variable that was left out)");
  }

  @Test
  void theScenariosVariablesWinAndAreWhatAReferenceGets() throws IOException {
    Scenario scenario =
        read(
            IMAGE + ", env: {DB_URL: '${db.url}', SERVER_SHUTDOWN: graceful}",
            """
            env: [{name: DB_URL, value: 'db.example'}],
              args: ['--db-url=$(DB_URL)', --server.shutdown=immediate]\
            """);

    assertThat(scenario.target().env()).containsEntry("DB_URL", "${db.url}");
    assertThat(scenario.target().args()).containsExactly("--db-url=${db.url}");
    assertThat(leftOut(scenario))
        .containsExactly(
            "env DB_URL (the scenario sets it)", "args --server.shutdown (the scenario sets it)");
  }

  @Test
  void thePodsPortNeverFightsWithTheScenarios() throws IOException {
    String container =
        """
        env: [{name: SERVER_PORT, value: '8080'}, {name: LISTEN, value: '0.0.0.0:8080'},
          {name: OPTS, value: -Dserver.port=8080}], args: [-p, '8080']\
        """;

    assertThat(leftOut(read(JAR, container))).isEmpty();
    for (String own : List.of("env: {PORT: '${port}'}", "port: 9000")) {
      Scenario scenario = read(JAR + ", " + own, container);
      assertThat(scenario.target().toString()).doesNotContain("8080");
      assertThat(leftOut(scenario)).hasSize(4);
    }
  }

  @Test
  void aJarIsToldNoPathOfThePod() throws IOException {
    Scenario scenario =
        read(
            JAR,
            "env: [{name: DATA, value: /var/lib/shop}, {name: CONTEXT_PATH, value: /api}, {name:"
                + " JAVA_OPTS, value: -Xmx1g}]");

    assertThat(scenario.target().env()).containsOnlyKeys("CONTEXT_PATH", "JAVA_OPTS");
    assertThat(leftOut(scenario))
        .containsExactly(
            "env DATA (it names a path in the pod)",
            "env JAVA_OPTS (it is set, but only a start script would pass it to the JVM)");
  }

  @Test
  void aWrittenScenarioKeepsTheListAndNoneOfItsValues() throws IOException {
    Scenario scenario =
        read(
            IMAGE,
            "env: [{name: DB_PASSWORD, value: hunter2}], command: [run, --token, hunter2,"
                + " '${HOME}']");
    Path file = folder.resolve("written.yaml");

    ScenarioWriter.write(scenario, file);

    assertThat(Files.readString(file)).doesNotContain("hunter2");
    assertThat(ScenarioReader.read(file).target()).isEqualTo(scenario.target());
    assertThat(leftOut(ScenarioReader.read(file)))
        .containsExactly(
            "env DB_PASSWORD (it looks like a secret)", "command --token (it looks like a secret)");
  }

  @Test
  void referencesThatMultiplyAreRefused() {
    String again = "{name: A, value: '$(A)$(A)$(A)$(A)'}, ";

    assertThatThrownBy(() -> read(IMAGE, "env: [{name: A, value: a}, " + again.repeat(30) + "]"))
        .hasMessageContaining("is over the limit of 128 KB");
  }
}
