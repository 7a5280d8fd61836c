package dev.lastcall.engine.search;

import static java.util.Objects.requireNonNull;

import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Stop;
import java.time.Duration;

/** Varies the time from the stop signal to SIGKILL. */
public record GraceAxis(Scenario scenario) implements Axis {

  public GraceAxis {
    if (scenario.stop() == null) {
      throw new SetupException("The scenario has no stop, so it has no grace to vary.");
    }
  }

  @Override
  public double start() {
    return (double) requireNonNull(scenario.stop()).grace().toMillis();
  }

  @Override
  public double grain() {
    return 50;
  }

  @Override
  public boolean largerIsHarder() {
    return false;
  }

  @Override
  public Scenario at(double millis) {
    return scenario.withStop(
        requireNonNull(scenario.stop()).with(Stop::grace, Duration.ofMillis(Math.round(millis))));
  }
}
