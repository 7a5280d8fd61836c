package dev.lastcall.files.read;

import static dev.lastcall.files.read.Examples.changed;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lastcall.scenario.Rollout;
import dev.lastcall.scenario.Scenario;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StrategyTest {
  @TempDir Path folder;

  private static String workload(String kind, String spec) {
    return "{kind: %s, metadata: {name: shop}, spec: {%s, template: {spec: {containers: [{name: app}]}}}}"
        .formatted(kind, spec);
  }

  private Scenario read(String manifest, String target, String rollout) throws IOException {
    Files.writeString(folder.resolve("k8s.yaml"), manifest);
    return Examples.read(
        folder,
        changed(
            "target: {jar: app.jar" + target + "}",
            "stop: {at: 2s, kubernetes: k8s.yaml, rollout: " + rollout + "}"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Deployment | paused: false | 1 | 1 | 0 |
          Deployment | replicas: 3, minReadySeconds: 0 | 3 | 1 | 0 |
          Deployment | replicas: 10, minReadySeconds: 5 | 10 | 3 | 2 | minReadySeconds
          Deployment | replicas: 3, strategy: {rollingUpdate: {maxSurge: 50%, maxUnavailable: 50%}} | 3 | 2 | 1 |
          Deployment | replicas: 3, strategy: {rollingUpdate: {maxSurge: 0}} | 3 | 0 | 1 |
          Deployment | replicas: 2, strategy: {rollingUpdate: {maxSurge: 30}} | 2 | 2 | 0 |
          Deployment | replicas: 3, strategy: {type: Recreate} | 3 | 0 | 3 |
          StatefulSet | replicas: 3 | 3 | 0 | 1 |
          StatefulSet | replicas: 3, updateStrategy: {rollingUpdate: {partition: 1, maxUnavailable: 2}} | 3 | 0 | 2 | partition
          DaemonSet | updateStrategy: {type: OnDelete} | 1 | 0 | 1 | OnDelete
          DaemonSet | updateStrategy: {rollingUpdate: {maxSurge: 10%}} | 1 | 1 | 0 |
          Rollout | replicas: 4, strategy: {canary: {maxSurge: 2, steps: [{setWeight: 20}]}} | 4 | 2 | 1 | canary.steps
          Rollout | replicas: 4, strategy: {blueGreen: {activeService: a}} | 4 | 4 | 0 | blueGreen
          ReplicaSet | replicas: 2 | 2 | 1 | 0 | how a ReplicaSet is replaced
          """)
  void aManifestSuppliesTheNumbers(
      String kind, String spec, int replicas, int surge, int unavailable, String leftOut)
      throws IOException {
    Scenario scenario = read(workload(kind, spec), "", "true");

    assertThat(scenario.replicas()).isEqualTo(replicas);
    assertThat(scenario.rollout()).isEqualTo(new Rollout(null, surge, unavailable));
    assertThat(scenario.stop().kubernetes().leftOut())
        .hasSize(leftOut == null ? 0 : 1)
        .allMatch(phrase -> phrase.contains(leftOut));
  }

  @Test
  void withoutARolloutItsReplicasAreNotTaken() throws IOException {
    Scenario scenario =
        read(workload("Deployment", "replicas: 30, minReadySeconds: 5"), "", "false");

    assertThat(scenario.replicated()).isFalse();
    assertThat(scenario.stop().kubernetes().leftOut()).isEmpty();
  }

  @Test
  void theScenarioWinsAndPercentagesAreOfItsReplicas() throws IOException {
    Scenario scenario = read(workload("Deployment", "replicas: 30"), ", replicas: 4", "{surge: 3}");

    assertThat(scenario.replicas()).isEqualTo(4);
    assertThat(scenario.rollout()).isEqualTo(new Rollout(null, 3, 1));
  }

  @Test
  void anArgoRolloutSpeaksForTheWorkloadThatItRefersTo() throws IOException {
    String argo = "{kind: Rollout, spec: {replicas: 5, workloadRef: {name: shop}}}\n---\n";

    assertThat(read(argo + workload("Deployment", "replicas: 0"), "", "true").replicas())
        .isEqualTo(5);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "replicas: 30 | target.replicas",
        "replicas: 0 | target.replicas",
        "strategy: {rollingUpdate: {maxSurge: -1}} | such as 1 or 25%"
      })
  void aNumberThatCannotBeUsedIsShownInTheManifest(String spec, String advice) {
    assertThatThrownBy(() -> read(workload("Deployment", spec), "", "true"))
        .hasMessageContainingAll("k8s.yaml:", "^", advice);
  }
}
