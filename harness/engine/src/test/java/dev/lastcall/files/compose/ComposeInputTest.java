package dev.lastcall.files.compose;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lastcall.engine.log.Secrets;
import dev.lastcall.engine.run.ScenarioHash;
import dev.lastcall.engine.runtime.NeedsCompose;
import dev.lastcall.files.read.ScenarioFiles;
import dev.lastcall.files.read.ScenarioReader;
import dev.lastcall.files.write.ScenarioWriter;
import dev.lastcall.scenario.ComposeService;
import dev.lastcall.scenario.Credentials;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.SetupException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Secrets, saving, the hash and bad input. */
@NeedsCompose
class ComposeInputTest extends ComposeFolder {
  @Test
  void aSavedScenarioHoldsNoSecretAndReadsBackTheSame() throws IOException {
    write(".env", "export PART='part-of-a-url' # a comment\r\n");
    write("app.env", "INNOCENT=from-the-env-file\nTHREADS=8\n");
    String compose =
        """
        services:
          orders:
            image: orders
            env_file: app.env
            command: [--to, "https://x/${PART}/y"]
            environment: {DB_PASSWORD: written-out, MODE: spelled-out}
          db: {image: mysql, environment: {MYSQL_RANDOM_ROOT_PASSWORD: 1, MYSQL_PASSWORD: db}}
        """;
    Scenario scenario =
        read(PLAIN, "stop: {at: 1s, grace: 30s}\nfaults: [{target: db, down: true}]", compose);
    Path saved = folder.resolve("out/scenario.yaml");

    ScenarioWriter.write(scenario, saved);

    assertThat(ScenarioReader.read(saved)).isEqualTo(scenario.with(Scenario::file, saved));
    assertThat(Files.readString(saved) + scenario)
        .doesNotContain("part-of", "from-the", "written-out");
    Secrets secrets = new Secrets(name -> null);
    secrets.learn(project(scenario));
    assertThat(secrets.redact("part-of-a-url from-the-env-file written-out spelled-out 8 1 db"))
        .isEqualTo("[hidden] [hidden] [hidden] spelled-out 8 1 db");
  }

  @Test
  void aPasswordInAClientsOptionOrAMountedSettingsFileIsHidden() throws IOException {
    write("conf/app.yml", "password: in-a-file\nmode: readable\n");
    Scenario scenario =
        read(
            PLAIN,
            "",
            "services: {orders: {image: a, volumes: ['./conf:/conf:ro']},"
                + " job: {image: b, command: mysql -h db -uroot -pglued-on shop}}");

    Secrets secrets = new Secrets(name -> null);
    secrets.learn(project(scenario));
    assertThat(secrets.redact("in-a-file readable glued-on"))
        .isEqualTo("[hidden] readable [hidden]");
    assertThat(Credentials.starred("near 'identifed by 'abc'' at line 1")).contains("'***'");
    assertThat(Credentials.inWords(List.of("wait.sh", "-uroot", "-pabc"))).containsOnly("abc");
  }

  @Test
  void onlyAServiceThatLivesOnAndMayKnowAnAddressCountsAsAnotherCaller() throws IOException {
    String compose =
        """
        services:
          orders: {image: a, depends_on: {job: {condition: service_completed_successfully}}}
          stock: {image: b, container_name: shelf}
          job: {image: c, depends_on: [stock]}
          metrics: {image: d, environment: {SCRAPE: 'http://shelf:80/metrics'}}
          cache: {image: redis, command: [--stockpile]}
        """;

    assertThat(project(read(PLAIN, "", compose)).otherCallers("stock"))
        .map(ComposeService::name)
        .containsExactly("metrics");
  }

  @Test
  void theHashFollowsTheFilesAndNotTheSecrets() throws IOException {
    write("base.yaml", "services: {base: {image: orders, env_file: app.env}}");
    write("app.env", "TOKEN=first");
    write("init/a.sql", "select 1");
    Scenario scenario =
        read(
            PLAIN,
            "",
            "services: {orders: {extends: {file: base.yaml, service: base}, volumes:"
                + " ['./init:/init:ro']}}");
    String first = ScenarioHash.of(scenario);
    write("app.env", "TOKEN=second");
    assertThat(ScenarioHash.of(ScenarioReader.read(scenario.file()))).isEqualTo(first);

    Set<String> hashes = new HashSet<>(Set.of(first));
    for (String file : List.of("compose.yaml", "base.yaml", "init/a.sql")) {
      Files.writeString(folder.resolve(file), " # changed", StandardOpenOption.APPEND);
      hashes.add(ScenarioHash.of(scenario));
    }
    assertThat(hashes).hasSize(4);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          services: {order: {image: a}, db: {image: b}} | target.compose.service: compose.yaml has no service "orders". Did you mean order? It has db, order.
          services: [ | target.compose.file: Compose cannot read compose.yaml:
          services: {orders: {image: a, env_file: bad.env}} | bad.env: line
          services: {orders: {image: a, mem_limit: "${SIZE}"}} | mem_limit
          services: {orders: {image: a, ports: ["${SIZE}"]}} | [hidden]
          services: {orders: {image: a, environment: {DB_PASSWORD: "hunter${2"}}} | DB_PASSWORD
          services: {orders: {build: nowhere}} | the build of orders needs a local folder
          """)
  void badInputGetsAClearErrorWithNoSecret(String compose, String error) throws IOException {
    write(".env", "SIZE=hunter2xyz");
    write("bad.env", "A=\"hunter2 unclosed");

    assertThatThrownBy(() -> read(PLAIN, "", compose))
        .isInstanceOf(SetupException.class)
        .hasMessageContainingAll("scenario.yaml:2", error)
        .hasMessageNotContaining("hunter");
  }

  @Test
  void aMissingComposeIsNamed() {
    assertThatThrownBy(() -> ComposeProgram.firstOf(List.of(List.of(folder + "/docker-compose"))))
        .hasMessageContaining("needs Docker Compose 2 or later");
  }

  @Test
  void aComposeFileIsNotTakenForAScenario() throws IOException {
    Path compose = write("compose.yaml", "services: {}");
    Path scenario = write("scenario.yaml", REST);

    assertThat(ScenarioFiles.find(List.of(folder))).containsExactly(scenario);
    assertThatThrownBy(() -> ScenarioReader.read(compose))
        .hasMessageContaining("is a Compose file");
  }
}
