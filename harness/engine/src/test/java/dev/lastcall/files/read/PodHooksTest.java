package dev.lastcall.files.read;

import static dev.lastcall.files.read.Examples.changed;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.Stop;
import dev.lastcall.scenario.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the kubelet, Knative and Argo do with a pod. These tests only read. */
class PodHooksTest {
  @TempDir Path folder;

  private Scenario read(String manifest, String moreOfStop) throws IOException {
    Files.writeString(folder.resolve("k8s.yaml"), manifest);
    return Examples.read(folder, changed("stop: {at: 2s, kubernetes: k8s.yaml" + moreOfStop + "}"));
  }

  private Scenario pod(String spec, String container) throws IOException {
    return read("{kind: Pod, spec: {" + spec + "containers: [{name: a, " + container + "}]}}", "");
  }

  private Stop.Kubernetes script(String script) throws IOException {
    return pod("", "lifecycle: {preStop: {exec: {command: [sh, -c, '" + script + "']}}}")
        .stop()
        .kubernetes();
  }

  @Test
  void aProbeKeepsItsSchemeAndHeaders() throws IOException {
    String probe =
        "readinessProbe: {httpGet: {port: 80, scheme: HTTPS, httpHeaders: [{name: A, value: b},"
            + " {name: a, value: c}]}}";

    assertThat(pod("", probe).target().ready())
        .isEqualTo(
            new Target.Ready("/", null)
                .with(Target.Ready::headers, Map.of("A", "b, c"))
                .with(Target.Ready::https, true)
                .with(Target.Ready::redirects, true));
  }

  @Test
  void localhostIsTheNodeUnlessThePodSharesItsNetwork() throws IOException {
    String hook = "lifecycle: {preStop: {httpGet: {host: localhost, port: 80}}}";
    Stop.Kubernetes pod = pod("", hook).stop().kubernetes();

    assertThat(pod.preStop()).isInstanceOf(Stop.PreStop.Failing.class);
    assertThat(pod.leftOut())
        .containsExactly(
            "preStop httpGet (the kubelet dials localhost on the node, not in the pod)");
    assertThat(pod("hostNetwork: true, ", hook).stop().kubernetes().preStop())
        .isEqualTo(new Stop.PreStop.HttpGet("/", false, Map.of()));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "curl -X POST http://localhost:8080/drain; sleep 5",
        "wget -qO- \"127.0.0.1:${PORT}/drain\" || true",
        "touch /tmp/draining && sleep 0.5",
        "kill -TERM $(cat app.pid)"
      })
  void aScriptThatStaysInThePodIsRun(String script) throws IOException {
    assertThat(script(script).preStop())
        .isEqualTo(new Stop.PreStop.Exec(List.of("sh", "-c", script)));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "curl http://registry.example/leave",
        "curl localhost/drain; curl registry/leave",
        "curl http://localhost.example/leave",
        "consul leave",
        "until curl $REGISTRY; do true; sleep 1; done"
      })
  void aScriptThatCallsOutIsNot(String script) throws IOException {
    assertThat(script(script).preStop()).isInstanceOf(Stop.PreStop.Failing.class);
    assertThat(script(script).leftOut()).containsExactly("preStop exec (it names an address)");
  }

  @Test
  void itsSleepIsKept() throws IOException {
    Stop.Kubernetes pod = script("sleep 1; curl registry:8500/leave && sleep 4");

    assertThat(pod.preStop()).isEqualTo(new Stop.PreStop.Sleep(ofSeconds(5)));
    assertThat(pod.leftOut()).singleElement().asString().contains("only its sleep was kept");
  }

  @Test
  void aKnativeServiceHasItsOwnGracePortAndTraffic() throws IOException {
    String service =
        "{apiVersion: serving.knative.dev/v1, kind: Service, spec: {template: {spec: {%scontainers:"
            + " [{image: a}]}}}}";
    Scenario scenario = read(service.formatted(""), "");

    assertThat(scenario.stop().grace()).hasSeconds(300);
    assertThat(scenario.stop().kubernetes().traffic()).isZero();
    assertThat(scenario.stop().kubernetes().leftOut())
        .singleElement()
        .asString()
        .contains("queue-proxy");
    assertThat(scenario.target().env()).isEqualTo(Map.of("PORT", "${port}"));
    assertThat(read(service.formatted("timeoutSeconds: 20, "), "").stop().grace())
        .isEqualTo(ofSeconds(20));
  }

  @Test
  void aRolloutHasAPodOrRefersToOne() throws IOException {
    String workload =
        "{kind: %s, metadata: {name: %s}, spec: {template: {spec: {terminationGracePeriodSeconds:"
            + " 7, containers: [{name: a}]}}}}";
    String rollout =
        "{kind: Rollout, metadata: {name: canary}, spec: {workloadRef: {name: shop}}}\n---\n";
    String both = rollout + workload.formatted("Deployment", "shop");

    assertThat(
            List.of(
                read(workload.formatted("Rollout", "shop"), ""),
                read(both, ""),
                read(both, ", container: canary/a")))
        .allSatisfy(scenario -> assertThat(scenario.stop().grace()).isEqualTo(ofSeconds(7)));
    assertThatThrownBy(() -> read(rollout + workload.formatted("Deployment", "cache"), ""))
        .hasMessageContaining("takes its pod from \"shop\", which is not in this file");
  }
}
