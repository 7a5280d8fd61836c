package dev.lastcall.engine.search;

import dev.lastcall.recordings.ReplayKeys;
import dev.lastcall.scenario.Phase;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.ScenarioRules;
import dev.lastcall.scenario.SetupException;
import java.util.function.UnaryOperator;

/** Changes to how much load a scenario has. */
final class Loads {
  /** The same shape and length, with this factor on the number of tasks. */
  static Scenario scaled(Scenario scenario, double factor) {
    UnaryOperator<Phase> scale = phase -> scaled(phase, factor, scenario.seed());
    return scenario.withWorkloads(
        scenario.workloads().stream()
            .map(it -> it.withLoad(it.load().stream().map(scale).toList()))
            .toList());
  }

  /** Whether a changed scenario still keeps the rules and limits of a written one. */
  static boolean allowed(Scenario scenario) {
    try {
      ScenarioRules.require(scenario);
      return true;
    } catch (SetupException e) {
      return false;
    }
  }

  /** Rates are kept to three decimals, so that a written scenario stays readable. */
  static double tidy(double rate) {
    return Math.round(rate * 1000) / 1000.0;
  }

  private static Phase scaled(Phase phase, double factor, long seed) {
    if (phase instanceof Phase.Rate rate) {
      return new Phase.Rate(tidy(rate.from() * factor), tidy(rate.to() * factor), rate.length());
    }
    if (phase instanceof Phase.Burst burst) {
      return new Phase.Burst(
          (int) Math.max(1, Math.min(Integer.MAX_VALUE, Math.round(burst.count() * factor))));
    }
    return ReplayKeys.scaled((Phase.Replay) phase, factor, seed);
  }
}
