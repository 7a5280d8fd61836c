package dev.lastcall.engine.certify;

import static dev.lastcall.history.Micros.micros;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lastcall.history.Span;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Target;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RunSeriesTest {
  private static final String THREE_PHASES =
      """
      load: [{rate: 10/s, for: 2s}, {rate: 300/s, for: 200ms}, {rate: 10/s, for: 4s}]
      stop: {at: 5s}
      """;

  @TempDir Path folder;

  @Test
  void everyPhaseGetsASignalWhateverTheSeed() {
    Scenario scenario = Samples.scenario(folder, THREE_PHASES);
    for (long seed = 0; seed < 200; seed++) {
      List<Long> signals = RunSeries.of(scenario, CertifyOptions.runs(4).withSeed(seed)).signals();
      assertThat(signals).hasSize(3);
      assertThat(signals.get(0)).isBetween(400_000L, 2_000_000L);
      assertThat(signals.get(1)).isBetween(2_000_000L, 2_200_000L);
      assertThat(signals.get(2)).isBetween(2_200_000L, 6_200_000L);
    }
  }

  @Test
  void furtherSignalsGoByLengthAndLeaveNoWideGap() {
    List<Long> signals =
        RunSeries.of(Samples.scenario(folder, THREE_PHASES), CertifyOptions.runs(30)).signals();
    assertThat(signals).isSorted().filteredOn(at -> at > 2_200_000).hasSize(20);
    assertThat(
            IntStream.range(1, signals.size()).mapToLong(i -> signals.get(i) - signals.get(i - 1)))
        .allMatch(gap -> gap <= 400_000);
  }

  @Test
  void theSeedAloneDecidesTheTimesAndTheFirstRunIsAsWritten() {
    Scenario scenario = Samples.scenario(folder, THREE_PHASES);
    CertifyOptions options = CertifyOptions.runs(6).withSeed(7);
    RunSeries series = RunSeries.of(scenario, options);
    assertThat(RunSeries.of(scenario, options.withShard(2, 3))).isEqualTo(series);
    assertThat(RunSeries.of(scenario, options.withSeed(8)).signals())
        .doesNotContainAnyElementsOf(series.signals());
    assertThat(series.variant(scenario, 1)).isEqualTo(scenario);
    assertThat(micros(series.variant(scenario, 2).stop().at())).isEqualTo(series.signals().get(0));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {}                            | []                                                | 400  | 7000
          {}                            | [{at: 3s, target: storage, delay: 5s}]            | 3300 | 7000
          {}                            | [{at: 6s, target: storage, delay: 5s}]            | 5000 | 7000
          {capacity: 150}               | []                                                | 3300 | 7000
          {rejections: {max: 90%, within: 1s}} | []                                         | 5000 | 7000
          {intake: 200ms}               | []                                                | 400  | 6500
          {drain: 1s, interrupt: 1s}    | [{at: 1s, target: storage, delay: 5s, for: 4500ms}] | 1300 | 5500
          """)
  void theWindowLeavesEachCheckSomethingToJudge(
      String expect, String faults, long from, long until) {
    Scenario scenario =
        Samples.scenario(
            folder,
            "load: [{rate: 10/s, for: 2s}, {rate: 300/s, for: 5s}]\nstop: {at: 5s}\nexpect: "
                + expect
                + "\nfaults: "
                + faults);
    Span window = SignalWindow.of(scenario, CertifyOptions.runs(2)).span();
    assertThat(List.of(Math.round(window.from() / 1000.0), window.to() / 1000))
        .containsExactly(from, until);
  }

  @Test
  void aRolloutsWindowWaitsForEveryReplicaToFillAndNeedsNoLoadAfterIt() {
    Scenario one =
        Samples.scenario(
            folder,
            """
            load: [{rate: 100/s, for: 5s}]
            stop: {at: 4s, rollout: true, traffic: 9s}
            expect: {capacity: 50, intake: 2s}
            """);
    Scenario three = one.withTarget(one.target().with(Target::replicas, 3));
    Span window = SignalWindow.of(three, CertifyOptions.runs(2)).span();
    assertThat(List.of(Math.round(window.from() / 1000.0), window.to() / 1000))
        .containsExactly(3300L, 5000L);
  }

  @Test
  void refusesAScenarioWithNoRoomUnlessAWindowIsGiven() {
    Scenario scenario =
        Samples.scenario(
            folder, "load: [{burst: 50}]\nstop: {when: saturated}\nexpect: {capacity: 10}");
    assertThatThrownBy(() -> RunSeries.of(scenario, CertifyOptions.runs(2)))
        .isInstanceOf(SetupException.class)
        .hasMessageContaining("no room to move the signal")
        .hasMessageContaining("--from");
    var given = CertifyOptions.runs(5).withWindow(Duration.ofSeconds(1), Duration.ofSeconds(2));
    assertThat(RunSeries.of(scenario, given).signals())
        .hasSize(4)
        .allMatch(at -> at >= 1_000_000 && at <= 2_000_000);
  }

  @ParameterizedTest
  @CsvSource({"0,1,1", "10001,1,1", "4,0,2", "4,3,2", "2,1,3"})
  void refusesNumbersThatMakeNoSense(int runs, int shard, int shards) {
    assertThatThrownBy(() -> CertifyOptions.runs(runs).withShard(shard, shards))
        .isInstanceOf(SetupException.class);
  }
}
