package dev.lastcall.junit;

import static dev.lastcall.junit.Scenarios.*;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lastcall.files.read.ScenarioReader;
import dev.lastcall.scenario.Scenario;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RolloutSpecTest {
  private static final StopSpec STOP = at(ofSeconds(2));
  private static final ScenarioSpec SHOP =
      scenario("s").submit(post("/${id}")).outcomes(response()).load(rate(10, ofSeconds(5)));

  @TempDir Path folder;

  @Test
  void eachFormEqualsItsFile() throws IOException {
    assertSame(STOP.traffic(ofSeconds(1)), "traffic: 1s");
    assertSame(STOP.rollout(), "rollout: true");
    assertSame(
        STOP.rollout(rolling().env("A", "b").args()), "rollout: {to: {env: {A: b}, args: []}}");
    assertSame(
        STOP.rollout(
            rolling().to(image("shop:2").args("-v").env("A", "b")).surge(0).unavailable(1)),
        "rollout: {to: {image: 'shop:2', args: [-v], env: {A: b}}, surge: 0, unavailable: 1}");
    Path manifest =
        Files.writeString(
            folder.resolve("k8s.yaml"),
            "{kind: StatefulSet, spec: {template: {spec: {containers: [{name: app}]}}}}");
    assertSame(
        STOP.kubernetes(manifest.toString()).rollout(), "kubernetes: k8s.yaml, rollout: true");
  }

  @Test
  void whatWouldBeIgnoredIsRefused() {
    assertThatThrownBy(() -> rolling().to(image("shop:2").port(80)))
        .hasMessageContaining("takes only an artifact, args and env");
    assertThatThrownBy(SHOP.target(image("shop:1")).stop(STOP.traffic(ofSeconds(1)))::get)
        .hasMessageContaining("applies only to kubernetes, replicas or a rollout");
    assertThatThrownBy(
            SHOP.target(image("shop:1")).stop(STOP.rollout(rolling().to(compose("c.yaml", "shop"))))
                ::get)
        .hasMessageContaining("Compose service cannot be rolled out");
  }

  private void assertSame(StopSpec java, String keys) throws IOException {
    String yaml =
        """
        target: {image: 'shop:1', replicas: 3}
        submit: {path: '/${id}'}
        outcomes: response
        load: {rate: 10/s, for: 5s}
        stop: {at: 2s, %s}
        """
            .formatted(keys);
    Scenario read = ScenarioReader.read(Files.writeString(folder.resolve("s.yaml"), yaml));

    assertThat(SHOP.target(image("shop:1").replicas(3)).stop(java).get())
        .isEqualTo(read.with(Scenario::file, null));
  }
}
