package dev.lastcall.engine.search;

import static dev.lastcall.engine.search.Rigged.ends;
import static dev.lastcall.engine.search.Rigged.failsIf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lastcall.scenario.Phase;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.verdict.Verdict;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.DoubleFunction;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LimitSearchTest {
  private static final LimitSearch.Bounds BOUNDS = new LimitSearch.Bounds(1, 60_000, 0.05, 20);
  private Scenario scenario;

  @BeforeEach
  void read(@TempDir Path folder) throws IOException {
    scenario =
        Rigged.scenario(
            folder,
            "load: [{rate: 10/s, for: 1s}, {rate: 100/s, for: 2s}]\nstop: {at: 2s, grace: 10s}");
  }

  private Limit byRate(DoubleFunction<Attempt> target) {
    return LimitSearch.find(
        new RateAxis(scenario),
        BOUNDS,
        (s, label) -> target.apply(((Phase.Rate) s.workloads().get(0).load().get(1)).from()));
  }

  @ParameterizedTest
  @ValueSource(doubles = {3, 77, 100, 4321})
  void closesInOnTheRateFromEitherSide(double capacity) {
    Limit limit = byRate(rate -> failsIf(rate > capacity));
    assertThat(limit.found()).isTrue();
    assertThat(limit.lastPass().value()).isBetween(capacity / 1.05, capacity + 1e-9);
    assertThat(limit.firstFail().value())
        .isGreaterThan(capacity)
        .isLessThanOrEqualTo(capacity * 1.05);
  }

  @Test
  void aShorterGraceIsTheHarderOne() {
    Limit limit =
        LimitSearch.find(
            new GraceAxis(scenario),
            BOUNDS,
            (s, label) -> failsIf(s.stop().grace().toMillis() < 730));
    assertThat(limit.describe(new GraceAxis(scenario)).get(0))
        .isEqualTo("The limit lies between 750 ms and 700 ms.");
  }

  @Test
  void aLatencyIsAddedAndThenScaled() {
    Scenario slow = new LatencyAxis(scenario, "db").at(40);
    assertThat(new LatencyAxis(slow, "db").at(90).faults())
        .extracting(f -> f.effect().describe())
        .containsExactly("latency 90 ms");
    assertThat(new LatencyAxis(scenario, "storage").at(90).faults())
        .extracting(f -> f.effect().describe())
        .containsExactly("delay 90 ms");
  }

  @Test
  void aRunThatWasTooEasyHoldsButIsNotCalledAPass() {
    Limit limit =
        byRate(
            rate ->
                rate > 150
                    ? failsIf(true)
                    : Rigged.tooEasy(
                        "bounded-admission", "the capacity was never reached: 3 of 9"));
    assertThat(limit.found()).isTrue();
    assertThat(limit.describe(new RateAxis(scenario)).get(1))
        .contains("150/s breaks no promise, but is inconclusive on bounded-admission")
        .doesNotContain("passes");
  }

  @Test
  void aDriverThatFallsBehindIsNeitherAPassNorTheLimit() {
    Limit limit =
        byRate(
            rate ->
                rate > 150
                    ? ends(Verdict.INCONCLUSIVE, "run-valid", "the driver fell behind: 2 s")
                    : failsIf(false));
    assertThat(limit.found()).isFalse();
    assertThat(limit.firstFail()).isNull();
    assertThat(limit.lastPass().value()).isEqualTo(150);
    assertThat(String.join("\n", limit.describe(new RateAxis(scenario))))
        .contains("was not found", "the driver fell behind");
  }

  @Test
  void aFailureBelowAnUnclearRunIsStillFound() {
    Limit limit =
        byRate(
            rate ->
                rate > 190
                    ? ends(Verdict.INCONCLUSIVE, "run-valid", "the driver fell behind")
                    : failsIf(rate > 130));
    assertThat(limit.found()).isTrue();
    assertThat(limit.firstFail().value()).isBetween(130.0, 137.0);
  }

  @Test
  void saysSoIfTheVerdictNeverChanges() {
    assertThat(byRate(rate -> failsIf(false)).describe(new RateAxis(scenario)).get(0))
        .contains("no value tried fails");
    assertThat(byRate(rate -> failsIf(true)).describe(new RateAxis(scenario)).get(0))
        .contains("no value tried passes");
  }
}
