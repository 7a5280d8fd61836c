package dev.lastcall.files.read;

import static dev.lastcall.files.read.Examples.changed;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lastcall.engine.log.Secrets;
import dev.lastcall.engine.run.ScenarioHash;
import dev.lastcall.files.write.ScenarioWriter;
import dev.lastcall.scenario.Artifact;
import dev.lastcall.scenario.Rollout;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RolloutKeysTest {
  private static final String TARGET = "target: {jar: app.jar, args: [-v], env: {A: a, B: b}}";

  @TempDir Path folder;

  private Scenario rollout(String value) throws IOException {
    return Examples.read(folder, changed(TARGET, "stop: {at: 2s, rollout: " + value + "}"));
  }

  @Test
  void trueIsARolloutWithEveryDefaultAndFalseIsNone() throws IOException {
    assertThat(rollout("true").rollout()).isEqualTo(new Rollout(null, null, null));
    assertThat(rollout("false").replicated()).isFalse();
  }

  @Test
  void theNewVersionKeepsWhatItDoesNotState() throws IOException {
    Target other = rollout("{to: {env: {B: new}}}").versions().get(1);
    assertThat(other.artifact()).isEqualTo(new Artifact.Jar(folder.resolve("app.jar")));
    assertThat(other.args()).containsExactly("-v");
    assertThat(other.env()).isEqualTo(Map.of("A", "a", "B", "new"));

    Target next = rollout("{to: {jar: target/app.jar, args: []}}").versions().get(1);
    assertThat(next.artifact()).isEqualTo(new Artifact.Jar(folder.resolve("target/app.jar")));
    assertThat(next.args()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "true",
        "true, traffic: 1s",
        "{surge: 0, unavailable: 1}",
        "{to: {jar: target/app.jar}}",
        "{to: {args: []}}",
        "{to: {command: [serve], folder: stubs, env: {A: b}}}, kubernetes: {}"
      })
  void whatIsWrittenReadsTheSame(String value) throws IOException {
    Scenario scenario =
        Examples.read(
            folder,
            changed("outcomes: {file: '${work}/done'}", "stop: {at: 2s, rollout: " + value + "}"));
    Path copy = folder.resolve("stubs/s.yaml");
    ScenarioWriter.write(scenario, copy);

    assertThat(ScenarioReader.read(copy)).isEqualTo(scenario.with(Scenario::file, copy));
  }

  @Test
  void trafficAloneIsAPodWithNoHookAndMayOutlastARolloutsLoad() throws IOException {
    var pod = rollout("true, traffic: 9s").stop().kubernetes();
    assertThat(pod.traffic()).isEqualTo(Duration.ofSeconds(9));
    assertThat(pod.preStop()).isNull();
  }

  @Test
  void theNewVersionsSecretsAreHiddenAndItsVariablesMustBeSet() throws IOException {
    Scenario scenario = rollout("{to: {env: {DB_PASSWORD: hunter2hunter2, C: '${env:UNSET}'}}}");
    Secrets secrets = new Secrets(name -> null);
    secrets.learn(scenario);

    assertThat(secrets.redact("as hunter2hunter2")).doesNotContain("hunter2");
    assertThatThrownBy(() -> ScenarioReader.read(scenario.file(), name -> false))
        .hasMessageContaining("stop.rollout.to.env.C: the environment variable UNSET is not set");
  }

  @Test
  void theHashCoversTheReplicasButNotThePlaceOfTheNewJar() throws IOException {
    Scenario here = rollout("{to: {jar: target/app.jar}}");
    folder = folder.resolve("elsewhere");

    assertThat(ScenarioHash.of(here))
        .isEqualTo(ScenarioHash.of(rollout("{to: {jar: target/app.jar}}")))
        .isNotEqualTo(ScenarioHash.of(here.withTarget(here.target().with(Target::replicas, 2))));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          jar: app.jar, replicas: 11 | rollout: false | target.replicas: is over the limit of 10
          jar: app.jar, replicas: 0 | rollout: false | target.replicas: must be at least 1
          jar: app.jar, replicas: 2 | restart: true | stop.restart: a replica is not started again
          jar: app.jar, replicas: 2 | traffic: 9s | the load must last 11 s
          jar: app.jar | traffic: 1s | applies only to kubernetes, replicas or a rollout
          jar: app.jar | rollout: true, restart: false | Remove restart
          jar: app.jar | rollout: app.jar | must be true, false or a map
          jar: app.jar | rollout: {surge: -1} | stop.rollout.surge: must be from 0 to 10
          jar: app.jar | rollout: {unavailable: -1} | stop.rollout.unavailable: must be from 0
          jar: app.jar | rollout: {surge: 0} | Set one of them to 1
          jar: app.jar | rollout: {to: app.jar} | must be a map, as in {jar: app-2.jar}
          jar: app.jar | rollout: {to: {jar: gone.jar}} | stop.rollout.to.jar:
          jar: app.jar | rollout: {to: {jar: app.jar, image: a}} | cannot stand beside jar
          jar: app.jar | rollout: {to: {folder: stubs}} | needs one of jar
          jar: app.jar | rollout: {to: {port: 80}} | take port from target
          jar: app.jar | rollout: {to: {compose: {}}} | Compose service cannot be rolled out
          jar: app.jar | rollout: {to: {image: 'a b'}} | is not an image's name
          jar: app.jar | rollout: {to: {image: '${port}'}} | stop.rollout.to.image: "${port}" is not
          jar: app.jar | rollout: {to: {args: ['${prot}']}} | Did you mean ${port}?
          jar: app.jar | rollout: {to: {env: {'A B': c}}} | has no = and no space
          jar: app.jar | rollout: {to: {image: a}} | outcomes.file: replicas share only ${work}
          jar: app.jar, java: 21 | rollout: {to: {image: a}} | since the target states java
          image: a, entrypoint: [sh] | rollout: {to: {jar: app.jar}} | has an entrypoint
          """)
  void aMistakeIsShownWithWhatToChange(String target, String stop, String message) {
    assertRefused(message, "target: {" + target + "}", "stop: {at: 2s, " + stop + "}");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"file: /tmp/done", "file: '${work}/../a'", "log: '${id}', once: {file: /a}"})
  void outcomesMustBeInTheSharedFolder(String source) {
    assertRefused(
        "share only ${work}", "target: {jar: app.jar, replicas: 2}", "outcomes: {" + source + "}");
  }

  @Test
  void aComposeServiceHasNoReplicas() throws IOException {
    Files.writeString(folder.resolve("c.yaml"), "services: {shop: {image: shop}}");
    assertRefused(
        "target.replicas: a Compose service runs only once",
        "target: {compose: {file: c.yaml, service: shop}, port: 80, replicas: 2}",
        "-dependencies");
  }

  private void assertRefused(String message, String... changes) {
    assertThatThrownBy(() -> Examples.read(folder, changed(changes)))
        .isInstanceOf(SetupException.class)
        .hasMessageContainingAll(message, "s.yaml:", "^");
  }
}
