package dev.lastcall.engine.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lastcall.files.read.ScenarioReader;
import dev.lastcall.scenario.Phase;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.Stop;
import dev.lastcall.scenario.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RolloutLoadTest {
  @TempDir Path folder;

  private Scenario rollout(String load) throws IOException {
    return ScenarioReader.read(
        Files.writeString(
            folder.resolve("s.yaml"),
            """
            target: {image: app, replicas: 2, startup: 20s}
            submit: {path: '/${id}'}
            outcomes: response
            load: [%s]
            stop: {at: 1s, grace: 5s, rollout: true}
            settle: 10s
            """
                .formatted(load)));
  }

  @Test
  void aSteadyRateGoesOnThroughTheSlowestRolloutAndItsSettling() throws IOException {
    assertThat(RolloutLoad.of(rollout("{rate: 5/s, for: 3s}")).get(0).load())
        .containsExactly(
            new Phase.Rate(5, 5, Duration.ofSeconds(3)),
            new Phase.Rate(5, 5, Duration.ofSeconds(2 * (20 + 5) + 10)));
  }

  @Test
  void aHighRateGoesOnForABoundedNumberOfTasks() throws IOException {
    assertThat(RolloutLoad.of(rollout("{rate: 20000/s, for: 2s}")).get(0).tasks())
        .isEqualTo(40_000 + 500_000);
  }

  @Test
  void aBurstAndAPlainStopAreLeftAsTheyAre() throws IOException {
    Scenario steady = rollout("{rate: 5/s, for: 3s}");
    for (Scenario each :
        List.of(
            rollout("{rate: 5/s, for: 3s}, {burst: 10}"),
            steady.withStop(steady.stop().with(Stop::rollout, null)))) {
      assertThat(RolloutLoad.of(each)).isEqualTo(each.workloads());
    }
  }

  @Test
  void aWorkloadThatEndsBeforeTheOthersStillEnds() throws IOException {
    Scenario both = rollout("{rate: 5/s, for: 3s}");
    Workload longer = both.workloads().get(0);
    Workload shorter = longer.withLoad(List.of(new Phase.Rate(5, 5, Duration.ofSeconds(2))));
    assertThat(RolloutLoad.of(both.withWorkloads(List.of(longer, shorter))))
        .extracting(Workload::length)
        .containsExactly(Duration.ofSeconds(63), Duration.ofSeconds(2));
  }
}
