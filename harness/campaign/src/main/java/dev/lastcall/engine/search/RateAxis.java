package dev.lastcall.engine.search;

import dev.lastcall.scenario.Phase;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.Spelled;
import java.util.stream.Stream;

/**
 * Scales every phase of every workload by the same factor. Its value is the peak rate, or the
 * burst.
 */
public record RateAxis(Scenario scenario) implements Axis {

  @Override
  public double start() {
    return peakRate() > 0
        ? peakRate()
        : phases().mapToInt(p -> p instanceof Phase.Burst b ? b.count() : 0).max().orElse(1);
  }

  @Override
  public double grain() {
    return peakRate() > 0 ? 0.1 : 1;
  }

  @Override
  public Scenario at(double value) {
    return Loads.scaled(scenario, value / start());
  }

  @Override
  public String show(double value) {
    return Spelled.number(Math.round(value * 10) / 10.0) + (peakRate() > 0 ? "/s" : " at once");
  }

  private double peakRate() {
    return phases().mapToDouble(Phase::peakRate).filter(Double::isFinite).max().orElse(0);
  }

  private Stream<Phase> phases() {
    return scenario.workloads().stream().flatMap(workload -> workload.load().stream());
  }
}
