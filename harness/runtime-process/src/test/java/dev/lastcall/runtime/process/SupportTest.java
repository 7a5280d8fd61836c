package dev.lastcall.runtime.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lastcall.engine.dependency.image.ImageKind;
import dev.lastcall.engine.dependency.postgres.PostgresKind;
import dev.lastcall.engine.dependency.postgres.PostgresSpec;
import dev.lastcall.engine.dependency.wiremock.WireMockKind;
import dev.lastcall.engine.run.Progress;
import dev.lastcall.engine.run.Runner;
import dev.lastcall.engine.runtime.Reach;
import dev.lastcall.engine.runtime.Resources;
import dev.lastcall.engine.runtime.ServerSpec;
import dev.lastcall.engine.runtime.ServiceRuntime;
import dev.lastcall.engine.runtime.Show;
import dev.lastcall.files.read.ScenarioReader;
import dev.lastcall.scenario.Artifact;
import dev.lastcall.scenario.Dependency;
import dev.lastcall.scenario.Records;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Stop;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SupportTest {
  private static final Artifact JAR = new Artifact.Jar(Path.of("app.jar"));

  @Test
  void refusesATargetThatNeedsAContainer() {
    Map.of(
            "target.image", Show.target(new Artifact.Image("app")),
            "target.dockerfile", Show.target(new Artifact.Dockerfile(Path.of("Dockerfile"))),
            "target.memory", Show.target(JAR, null, null, 1L << 28, null),
            "target.cpus", Show.target(JAR, null, null, null, 0.5),
            "LASTCALL_JAVA_999", Show.target(JAR, null, 999, null, null))
        .forEach((key, target) -> assertRefused(Show.scenario(target, Map.of()), key));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          port: 8080, replicas: 2 | false | target.port: processes cannot share a fixed port
          port: 8080 | true | pass ${port} to the target
          ready: {port: 8081} | true | pass ${ready-port} to the target
          replicas: 2 | {to: {image: shop}} | stop.rollout.to: The process runtime cannot honour an image
          replicas: 2 | {to: {jar: s.yaml}} | stop.rollout.to:
          """)
  void showsWhereReplicasCannotRunAsProcesses(
      String target, String rollout, String message, @TempDir Path folder) throws IOException {
    String yaml =
        """
        target: {command: [serve], %s}
        submit: {path: /jobs}
        outcomes: response
        load: {rate: 10/s, for: 5s}
        stop: {at: 2s, rollout: %s}
        """
            .formatted(target, rollout);
    Scenario scenario = ScenarioReader.read(Files.writeString(folder.resolve("s.yaml"), yaml));
    try (ServiceRuntime runtime = new ProcessProvider().open()) {
      assertThatThrownBy(() -> new Runner(runtime, Progress.SILENT).requireRunnable(scenario))
          .isInstanceOf(SetupException.class)
          .hasMessageContainingAll(message, "s.yaml:", "^");
    }
  }

  @Test
  void refusesADependencyThatNeedsAContainer() {
    Stream.of(
            new PostgresKind.Postgres(List.of(), "postgis"),
            new WireMockKind.Http(null, "mine", false),
            new ImageKind.Image("redis", 6379, Map.of(), List.of()),
            new Dependency.Running("abc", 80))
        .forEach(
            dependency ->
                assertRefused(
                    Show.scenario(Show.target(JAR), Map.of("it", dependency)), "dependencies.it"));
  }

  @Test
  void refusesASpecThatHasNoLocalProgram() {
    ServerSpec unknown =
        (ServerSpec)
            Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {ServerSpec.class},
                (spec, method, args) -> method.getName().equals("name") ? "kafka" : null);

    try (ServiceRuntime runtime = new ProcessProvider().open()) {
      assertThatThrownBy(() -> runtime.stage().lease(unknown, Reach.DIRECT))
          .hasMessageContaining("cannot honour a kafka server");
      assertThatThrownBy(() -> runtime.stage().lease(new PostgresSpec("postgis"), Reach.DIRECT))
          .hasMessageContaining("cannot honour the image postgis");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"sleep 5; kill 1", "curl localhost:8080/drain"})
  void refusesAHookThatWouldReachTheUsersPrograms(String script) {
    Stop.PreStop hook = new Stop.PreStop.Exec(List.of("sh", "-c", script));
    Stop stop =
        Records.blank(Stop.class)
            .with(Stop::restart, Stop.Restart.NEVER)
            .with(
                Stop::kubernetes,
                Records.blank(Stop.Kubernetes.class)
                    .with(Stop.Kubernetes::preStop, hook)
                    .with(Stop.Kubernetes::traffic, Duration.ZERO));

    assertRefused(Show.scenario(Show.target(JAR), Map.of()).withStop(stop), "preStop");
  }

  @Test
  void saysHowToGetToxiproxy(@TempDir Path empty) throws IOException {
    ProcessBuilder jvm =
        new ProcessBuilder(
            JavaHomes.launcher(null).toString(),
            "-cp",
            System.getProperty("java.class.path"),
            getClass().getName());
    jvm.environment()
        .putAll(
            Map.of(
                "PATH",
                empty.toString(),
                "LASTCALL_CACHE",
                empty.toString(),
                "LASTCALL_TOXIPROXY",
                ""));

    assertThat(jvm.start().getInputStream())
        .asString(UTF_8)
        .contains("Toxiproxy: missing", "on PATH", "LASTCALL_TOXIPROXY", "install Go");
  }

  public static void main(String[] args) {
    new ProcessProvider().diagnose().forEach(System.out::println);
  }

  @Test
  void saysThatWindowsCannotSendSigterm() {
    withProperty(
        "os.name",
        "Windows 11",
        () ->
            assertThat(new ProcessProvider().unavailable().orElseThrow())
                .contains("cannot send SIGTERM"));
  }

  @Test
  void aToxiproxySettingThatIsWrongIsNotPassedOver() {
    withProperty(
        "lastcall.toxiproxy",
        "/no/such/server",
        () ->
            assertThatThrownBy(() -> LocalToxiproxy.locate(new Resources()))
                .hasMessageContainingAll("LASTCALL_TOXIPROXY", "/no/such/server"));
  }

  private static void assertRefused(Scenario scenario, String key) {
    try (ServiceRuntime runtime = new ProcessProvider().open()) {
      assertThatThrownBy(() -> runtime.requireSupport(scenario))
          .isInstanceOf(SetupException.class)
          .hasMessageContaining(key);
    }
  }

  private static void withProperty(String key, String value, Runnable check) {
    Properties before = (Properties) System.getProperties().clone();
    System.setProperty(key, value);
    try {
      check.run();
    } finally {
      System.setProperties(before);
    }
  }
}
