package dev.lastcall.engine.certify;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lastcall.scenario.Aim;
import dev.lastcall.scenario.Expect;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.ScenarioRules;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Stop;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AimedRunTest {
  @TempDir Path folder;

  private Scenario calm(String yaml) {
    Scenario calm = AimedRun.parse("submit").variant(Samples.scenario(folder, yaml));
    ScenarioRules.require(calm);
    return calm;
  }

  @Test
  void itKeepsTheSignalAndTheWindowsAndDropsThePressure() {
    Scenario calm =
        calm(
            """
            load: [{rate: 900/s, for: 9s}]
            stop: {at: 8s, signal: KILL, rollout: true}
            expect: {capacity: 9, rejections: 5%, failed: 2%, duplicates: true}
            """);
    assertThat(calm.tasks()).isEqualTo(10);
    assertThat(calm.replicated()).isFalse();
    assertThat(calm.stop().restart()).isEqualTo(Stop.Restart.ALWAYS);
    assertThat(calm.stop().signal()).isEqualTo("KILL");
    assertThat(calm.workloads().get(0).expect())
        .isEqualTo(
            Expect.NOTHING
                .with(Expect::rejections, new Expect.Rejections(1, null))
                .with(Expect::failed, 1.0)
                .with(Expect::duplicates, true));
  }

  @Test
  void itIsNeverHeavierThanTheScenario() {
    Scenario slow = calm("load: [{rate: 0.5/s, for: 8s}]\nstop: {at: 5s}");
    assertThat(slow.tasks()).isEqualTo(4);
    assertThat(slow.length()).isEqualTo(ofSeconds(8));
    assertThat(calm("load: [{burst: 3}, {pause: 60s}]\nstop: {at: 1s}").length())
        .isEqualTo(ofMillis(600));
    assertThat(calm("load: [{burst: 1}]\nstop: {at: 1s}").stop().at()).isZero();
  }

  @Test
  void aPodsSleepIsTakenAsOver() {
    Scenario pod =
        calm(
            "load: [{rate: 9/s, for: 9s}]\n"
                + "stop: {at: 1s, grace: 9s, kubernetes: {pre-stop: {sleep: 5s}}}");
    assertThat(pod.stop().grace()).isEqualTo(ofSeconds(4));
    assertThat(pod.stop().kubernetes().preStop()).isNull();
    assertThat(pod.stop().kubernetes().traffic()).isZero();
  }

  @Test
  void aHoldIsASmallPartOfAShortDrain() {
    assertThat(Aim.limitOf(calm("load: [{burst: 9}]\nstop: {at: 1s}\nexpect: {drain: 600ms}")))
        .isEqualTo(ofMillis(150));
  }

  @Test
  void aHoldStaysWithinTheTimeoutThatWasMeasured() {
    Scenario scenario = Samples.scenario(folder, "load: [{burst: 9}]\nstop: {at: 1s}");
    AimedRun call = AimedRun.parse("call:storage");
    AimedPlan plan = new AimedPlan(List.of(call), List.of(), Map.of(call, ofMillis(250)));
    assertThat(plan.variant(call, scenario).stop().aim().limit()).isEqualTo(ofMillis(83));
    assertThat(AimedPlan.NONE.variant(call, scenario).stop().aim().limit())
        .isEqualTo(ofMillis(400));
  }

  @ParameterizedTest
  @ValueSource(strings = {"submit", "submit:3", "call:db", "mail/reply:db-2:12", "ack:bus"})
  void eachIsReadAsItIsSpelledAndBelongsToOneShard(String spelled) {
    AimedRun run = AimedRun.parse(spelled);
    assertThat(run.spelled()).isEqualTo(spelled);
    assertThat(
            IntStream.rangeClosed(1, 3)
                .filter(i -> run.belongsTo(CertifyOptions.runs(3).withShard(i, 3))))
        .hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "call", "submit:0", "reply:db:x", "commit"})
  void anythingElseIsRefusedWithTheChoices(String text) {
    assertThatThrownBy(() -> AimedRun.parse(text))
        .isInstanceOf(SetupException.class)
        .hasMessageContaining("reply:DEPENDENCY");
  }
}
