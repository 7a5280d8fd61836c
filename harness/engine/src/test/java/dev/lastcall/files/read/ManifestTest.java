package dev.lastcall.files.read;

import static dev.lastcall.files.read.Examples.changed;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lastcall.scenario.Records;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Stop;
import dev.lastcall.scenario.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ManifestTest {
  private static final String TEAM =
      """
      apiVersion: v1
      kind: ConfigMap
      data: {alert: '{{ $labels.pod }} is down'}
      ---
      ---
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: orders, creationTimestamp: null}
      spec:
        template:
          spec:
            terminationGracePeriodSeconds: 45
            initContainers: [{name: migrate, image: registry.example:5000/shop/orders:2.0}]
            containers:
              - {name: proxy, image: envoy:1.31, resources: {}}
              - name: app
                image: registry.example:5000/shop/orders:2.0
                ports:
                  - {name: admin, containerPort: 8081}
                  - {name: http, containerPort: 8080}
                readinessProbe: {httpGet: {path: /ready, port: admin}}
                resources: {limits: {memory: 512Mi, cpu: 1500m}}
                lifecycle:
                  preStop: {sleep: {seconds: 5}}
      """;
  private static final String IMAGE = "target: {image: 'orders:test'}";

  @TempDir Path folder;

  private Scenario read(String manifest, String... changes) throws IOException {
    Files.writeString(folder.resolve("k8s.yaml"), manifest);
    Stream<String> usual = Stream.of(IMAGE, "stop: {at: 2s, kubernetes: k8s.yaml}");
    return Examples.read(
        folder, changed(Stream.concat(usual, Stream.of(changes)).toArray(String[]::new)));
  }

  private static Target.Ready probe(Integer port) {
    return new Target.Ready("/ready", port).with(Target.Ready::redirects, true);
  }

  @Test
  void theContainerWithTheTargetsImageGivesItsSettings() throws IOException {
    Scenario scenario = read(TEAM);

    assertThat(scenario.stop())
        .isEqualTo(
            Records.blank(Stop.class)
                .with(Stop::at, ofSeconds(2))
                .with(Stop::grace, ofSeconds(45))
                .with(
                    Stop::kubernetes,
                    Records.blank(Stop.Kubernetes.class)
                        .with(Stop.Kubernetes::preStop, new Stop.PreStop.Sleep(ofSeconds(5)))
                        .with(Stop.Kubernetes::traffic, ofSeconds(2))));
    assertThat(scenario.target())
        .extracting(Target::port, Target::ready, Target::memory, Target::cpus)
        .containsExactly(8080, probe(8081), 512L << 20, 1.5);
  }

  @Test
  void aPortForOperatorsIsNotTheOneForTasks() throws IOException {
    assertThat(read(TEAM.replace("name: http,", "name: web,")).target().port()).isEqualTo(8080);
  }

  @Test
  void whatTheScenarioStatesWins() throws IOException {
    Scenario scenario =
        read(
            TEAM,
            "target: {image: orders, port: 9000, ready: /up, memory: 64MB, cpus: 1}",
            "stop: {at: 2s, kubernetes: k8s.yaml, grace: 30s, traffic: 1s}");

    assertThat(scenario.stop().grace()).isEqualTo(ofSeconds(30));
    assertThat(scenario.stop().kubernetes().traffic()).isEqualTo(ofSeconds(1));
    assertThat(scenario.target())
        .extracting(Target::port, Target::ready, Target::memory, Target::cpus)
        .containsExactly(9000, new Target.Ready("/up", null), 64L << 20, 1.0);
  }

  @Test
  void freePortsStayFreeAndLimitsCanBeLeftOut() throws IOException {
    Target target =
        read(
                TEAM,
                "target: {jar: app.jar, args: ['${port}', '${ready-port}']}",
                "stop: {at: 2s, kubernetes: k8s.yaml, container: orders/app, limits: false}")
            .target();

    assertThat(target)
        .extracting(Target::port, Target::ready, Target::memory, Target::cpus)
        .containsExactly(null, probe(null), null, null);
  }

  @Test
  void aProbeOnThePodsMainPortFollowsTheTargetToAnother() throws IOException {
    String manifest = TEAM.replace("port: admin", "port: 8080");

    assertThat(read(manifest, "target: {image: orders, port: 9000}").target().ready())
        .isEqualTo(probe(null));
  }

  @Test
  void everyKindOfHookIsRead() throws IOException {
    Map<String, Stop.PreStop> hooks =
        Map.of(
            "exec: {command: [sh, -c, sleep 5]}",
                new Stop.PreStop.Exec(List.of("sh", "-c", "sleep 5")),
            "httpGet: {path: drain, port: http}",
                new Stop.PreStop.HttpGet("/drain", false, Map.of()),
            "httpGet: {port: 8081, httpHeaders: [{name: X-A, value: b}]}",
                new Stop.PreStop.HttpGet("/", true, Map.of("X-A", "b")));
    for (Map.Entry<String, Stop.PreStop> hook : hooks.entrySet()) {
      assertThat(
              read(TEAM.replace("sleep: {seconds: 5}", hook.getKey()))
                  .stop()
                  .kubernetes()
                  .preStop())
          .isEqualTo(hook.getValue());
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{kind: Pod, spec: POD}",
        "{kind: StatefulSet, spec: {template: {spec: POD}}}",
        "{kind: DaemonSet, spec: {template: {spec: POD}}}",
        "{kind: CronJob, spec: {jobTemplate: {spec: {template: {spec: POD}}}}}",
        "{kind: List, items: [{kind: Service}, {kind: Job, spec: {template: {spec: POD}}}]}"
      })
  void everyKindOfWorkloadHasKubernetesDefaults(String object) throws IOException {
    Scenario scenario =
        read(object.replace("POD", "{containers: [{name: a, lifecycle: {stopSignal: SIGINT}}]}"));

    assertThat(scenario.stop())
        .isEqualTo(
            Records.blank(Stop.class)
                .with(Stop::at, ofSeconds(2))
                .with(Stop::signal, "INT")
                .with(Stop::grace, ofSeconds(30))
                .with(
                    Stop::kubernetes,
                    Records.blank(Stop.Kubernetes.class)
                        .with(Stop.Kubernetes::traffic, ofSeconds(2))));
  }

  @ParameterizedTest
  @CsvSource({
    "1G,1000000000",
    "1.5Gi,1610612736",
    "129e6,129000000",
    "128974848,128974848",
    "128974848000m,128974848"
  })
  void memoryFollowsKubernetesRules(String quantity, long bytes) throws IOException {
    assertThat(read(TEAM.replace("512Mi", quantity)).target().memory()).isEqualTo(bytes);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          shop/orders         | shop/other                | Set stop.container to one of: proxy, app.
          kind: Deployment    | kind: Service             | holds no container
          45                  | {{ .Values.grace }}       | k8s.yaml:12: this is a Helm template
          45                  | 45s                       | k8s.yaml:12: spec.template.spec.terminationGracePeriodSeconds
          port: admin         | port: web                 | no port named "web"
          port: admin         | port: admin, host: other.example | only the target itself
          sleep: {seconds: 5} | httpGet: {port: 8080, scheme: HTTPS} | over plain HTTP
          512Mi               | 512MB                     | is not a Kubernetes quantity
          sleep: {seconds: 5} | httpGet: {port: 15000}    | calls port 15000
          sleep: {seconds: 5} | httpGet: {port: 8080, host: other.example} | only the target itself
          sleep: {seconds: 5} | tcpSocket: {port: 8080}   | needs sleep.seconds, exec.command or httpGet
          """)
  void whatCannotBeFollowedIsRefused(String text, String replacement, String message) {
    assertThatThrownBy(() -> read(TEAM.replace(text, replacement)))
        .isInstanceOf(SetupException.class)
        .hasMessageContaining(message);
  }

  @Test
  void anUnknownContainerGetsTheChoices() {
    assertThatThrownBy(() -> read(TEAM, "stop: {at: 2s, kubernetes: k8s.yaml, container: ap}"))
        .hasMessageContaining("Did you mean \"app\"? Valid here: proxy, app.");
  }
}
