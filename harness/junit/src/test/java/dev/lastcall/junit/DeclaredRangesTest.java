package dev.lastcall.junit;

import static dev.lastcall.junit.Scenarios.at;
import static dev.lastcall.junit.Scenarios.bandwidth;
import static dev.lastcall.junit.Scenarios.burst;
import static dev.lastcall.junit.Scenarios.calls;
import static dev.lastcall.junit.Scenarios.delay;
import static dev.lastcall.junit.Scenarios.down;
import static dev.lastcall.junit.Scenarios.effect;
import static dev.lastcall.junit.Scenarios.file;
import static dev.lastcall.junit.Scenarios.http;
import static dev.lastcall.junit.Scenarios.image;
import static dev.lastcall.junit.Scenarios.latency;
import static dev.lastcall.junit.Scenarios.post;
import static dev.lastcall.junit.Scenarios.scenario;
import static dev.lastcall.junit.Scenarios.status;
import static java.time.Duration.ZERO;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lastcall.scenario.Effect;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Stop;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Ranges that only a key's declaration checks, however deep the key stands. */
class DeclaredRangesTest {
  private static final Duration NEGATIVE = Duration.ofSeconds(-1);
  private static final ScenarioSpec BASE =
      scenario("s")
          .target(image("app"))
          .dependency("web", http())
          .submit(post("/${id}"))
          .outcomes(file("done"))
          .load(burst(1));

  @Test
  void aFaultKeepsItsRanges() {
    Map.of(
            "at: must not be negative", down().at(NEGATIVE),
            "for: must be at least 1ms", down().lasting(ZERO),
            "delay: must not be negative", delay(NEGATIVE),
            "share: must be from 0%", delay(ZERO).share(2),
            "status: 99 is not a status", status(99),
            "jitter: must not be negative", latency(ZERO, NEGATIVE),
            "bandwidth: must be at least 1KB/s", bandwidth("999B/s"),
            "curve.steps[0].after: must not be negative", step(NEGATIVE, new Effect.Down()),
            "curve.steps[0].latency: must not be", step(ZERO, new Effect.Latency(NEGATIVE, ZERO)))
        .forEach(
            (message, fault) -> assertRefused(BASE.fault("web", fault), "faults[0]." + message));
  }

  @Test
  void aRequestKeepsItsForm() {
    Stop.PreStop hook = new Stop.PreStop.HttpGet("/${port}", false, Map.of());

    assertRefused(
        BASE.outcomes(calls("web", "a b", null)), "outcomes.calls.method: \"a b\" is not");
    assertRefused(BASE.outcomes(calls("web", null, "a")), "outcomes.calls.path: \"a\" must start");
    assertRefused(BASE.outcomes(status("${id}")), "outcomes.status.path: \"${id}\" must start");
    assertRefused(BASE.target(image("app").ready("/${port}")), "target.ready.path: takes no");
    assertRefused(
        BASE.stop(at(ZERO).kubernetes(hook)), "stop.kubernetes.pre-stop.http-get.path: takes no");
  }

  private static FaultSpec step(Duration after, Effect effect) {
    return effect(new Effect.Curve("test", List.of(new Effect.Curve.Step(after, effect))));
  }

  private static void assertRefused(ScenarioSpec spec, String message) {
    assertThatThrownBy(spec::get)
        .isInstanceOf(SetupException.class)
        .hasMessageStartingWith(message);
  }
}
