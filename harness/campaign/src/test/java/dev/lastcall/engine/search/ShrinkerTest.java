package dev.lastcall.engine.search;

import static dev.lastcall.engine.search.Rigged.ends;
import static dev.lastcall.engine.search.Rigged.failsIf;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lastcall.scenario.Effect;
import dev.lastcall.scenario.Phase;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.verdict.Verdict;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.function.Function;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ShrinkerTest {
  private Scenario scenario;
  private int runs;

  @BeforeEach
  void read(@TempDir Path folder) throws IOException {
    scenario =
        Rigged.scenario(
            folder,
            """
            load: [{rate: 10/s, for: 4s}, {rate: 10/s, to: 90/s, for: 4s}]
            faults:
              - {at: 0s, target: db, latency: 5ms, for: 1s}
              - {at: 1s, target: storage, delay: 5ms, for: 1s}
              - {at: 4s, target: storage, status: 500, for: 2s}
              - {at: 5s, target: db, down: true, for: 1s}
              - {at: 6s, target: db, reset: true}
            stop: {at: 7s}
            """);
  }

  /** Each run takes a second. */
  private Shrinker.Shrunk shrink(int budget, Function<Scenario, Attempt> target) {
    return Shrinker.shrink(
        scenario,
        null,
        new Shrinker.Effort(ofSeconds(budget), 2),
        (s, label) -> {
          runs++;
          return target.apply(s);
        },
        () -> Instant.ofEpochSecond(runs));
  }

  private static boolean has(Scenario scenario, Class<?> effect) {
    return scenario.faults().stream().anyMatch(fault -> effect.isInstance(fault.effect()));
  }

  @Test
  void keepsTheFaultsThatMatterTogetherAndShortensTheLoad() {
    Shrinker.Shrunk shrunk =
        shrink(
            999,
            s ->
                failsIf(has(s, Effect.Delay.class) && has(s, Effect.Down.class) && s.tasks() >= 5));
    assertThat(shrunk.scenario().faults())
        .extracting(f -> f.effect().describe())
        .containsExactly("delay 5 ms", "down");
    assertThat(shrunk.scenario().length()).isLessThan(ofSeconds(1));
    assertThat(shrunk.scenario().tasks()).isBetween(5L, 9L);
    assertThat(shrunk.confirmed() && shrunk.minimal()).isTrue();
  }

  @Test
  void anotherChecksFailureIsNotTheSameFailure() {
    Shrinker.Shrunk shrunk =
        shrink(
            999,
            s -> has(s, Effect.Status.class) ? failsIf(true) : ends(Verdict.FAIL, "recovers", ""));
    assertThat(shrunk.scenario().faults())
        .extracting(f -> f.effect().describe())
        .containsExactly("status 500");
  }

  @Test
  void confirmsWithinTheBudget() {
    Shrinker.Shrunk shrunk = shrink(6, s -> failsIf(has(s, Effect.Status.class)));
    assertThat(runs).isEqualTo(6);
    assertThat(shrunk.confirmed()).isTrue();
    assertThat(shrunk.minimal()).isFalse();
  }

  @Test
  void givesUpAStepThatFailedOnlyOnce() {
    Shrinker.Shrunk shrunk = shrink(999, s -> failsIf(runs == 2 || s.equals(scenario)));
    assertThat(shrunk.scenario()).isEqualTo(scenario);
    assertThat(shrunk.confirmed()).isTrue();
  }

  @Test
  void aFailureThatDoesNotComeBackIsNotConfirmed() {
    assertThat(shrink(999, s -> failsIf(runs == 1)).confirmed()).isFalse();
  }

  @Test
  void refusesAScenarioThatPasses() {
    assertThatThrownBy(() -> shrink(999, s -> failsIf(false)))
        .isInstanceOf(SetupException.class)
        .hasMessageContaining("nothing to shrink");
  }

  @Test
  void aCutMovesWhatFollowsIt() {
    Scenario cut = new Splice(ofSeconds(1), ofSeconds(5)).apply(scenario);
    assertThat(cut.workloads().get(0).load())
        .containsExactly(
            new Phase.Rate(10, 10, ofSeconds(1)), new Phase.Rate(30, 90, ofSeconds(3)));
    assertThat(cut.faults()).extracting(f -> f.at().toSeconds()).containsExactly(0L, 1L, 1L, 2L);
    assertThat(cut.stop().at()).hasSeconds(3);
  }
}
