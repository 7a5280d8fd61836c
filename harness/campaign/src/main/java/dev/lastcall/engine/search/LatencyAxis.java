package dev.lastcall.engine.search;

import static java.util.Objects.requireNonNull;

import dev.lastcall.scenario.Effect;
import dev.lastcall.scenario.Fault;
import dev.lastcall.scenario.Scenario;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Scales a dependency's delay and latency faults, or adds one for the whole run if it has none. */
public record LatencyAxis(Scenario scenario, String dependency) implements Axis {
  private static final double FIRST_GUESS = 100;

  public LatencyAxis {
    scenario.dependency(dependency);
  }

  @Override
  public double start() {
    return longest() > 0 ? longest() : FIRST_GUESS;
  }

  @Override
  public double grain() {
    return 1;
  }

  @Override
  public Scenario at(double millis) {
    List<Fault> faults = new ArrayList<>(scenario.faults());
    if (longest() > 0) {
      double factor = millis / longest();
      faults.replaceAll(
          f ->
              f.target().equals(dependency)
                  ? f.with(Fault::effect, scaled(f.effect(), factor))
                  : f);
    } else {
      Duration by = Duration.ofMillis(Math.round(millis));
      boolean stub =
          requireNonNull(scenario.dependencies().get(dependency)).injects(Effect.Delay.class);
      Effect slow = stub ? new Effect.Delay(by, 1) : new Effect.Latency(by, Duration.ZERO);
      faults.add(new Fault(dependency, Duration.ZERO, null, slow));
    }
    return scenario.withFaults(faults);
  }

  private double longest() {
    return scenario.faults().stream()
        .filter(f -> f.target().equals(dependency))
        .flatMap(f -> f.effect().parts())
        .mapToDouble(LatencyAxis::millis)
        .max()
        .orElse(0);
  }

  private static double millis(Effect effect) {
    if (effect instanceof Effect.Delay delay) {
      return (double) delay.by().toMillis();
    }
    return effect instanceof Effect.Latency latency ? (double) latency.by().toMillis() : 0;
  }

  private static Effect scaled(Effect effect, double factor) {
    if (effect instanceof Effect.Curve curve) {
      return new Effect.Curve(
          curve.source(),
          curve.steps().stream()
              .map(s -> new Effect.Curve.Step(s.after(), scaled(s.effect(), factor)))
              .toList());
    }
    if (effect instanceof Effect.Delay delay) {
      return new Effect.Delay(times(delay.by(), factor), delay.share());
    }
    return effect instanceof Effect.Latency latency
        ? new Effect.Latency(times(latency.by(), factor), times(latency.jitter(), factor))
        : effect;
  }

  private static Duration times(Duration time, double factor) {
    return Duration.ofMillis(Math.round((double) time.toMillis() * factor));
  }
}
