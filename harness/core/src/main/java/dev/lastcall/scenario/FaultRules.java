package dev.lastcall.scenario;

import java.time.Duration;
import java.util.Objects;

/** Rules for the faults, beyond the ranges that their keys declare. */
final class FaultRules {
  static void require(Scenario scenario) {
    for (int i = 0; i < scenario.faults().size(); i++) {
      Fault fault = scenario.faults().get(i);
      Key key = Key.of("faults").item(i);
      Dependency dependency = TargetRules.named(key.then("target"), fault.target(), scenario);
      effect(key, fault.effect(), dependency);
      requireInRun(key.then("at"), fault, scenario);
    }
  }

  static void bandwidth(Key key, long bytesPerSecond) {
    key.require(
        bytesPerSecond >= 1000, "must be at least 1KB/s. To let nothing through, use blackhole.");
  }

  private static void requireInRun(Key key, Fault fault, Scenario scenario) {
    Stop stop = scenario.stop();
    if (stop == null && fault.length() == null) {
      key.require(
          fault.at().compareTo(scenario.length()) <= 0,
          "with no stop, a fault lasts until the load ends, at "
              + Words.time(scenario.length())
              + ", so this one would never act. Start it sooner, or give it a length with for.");
      return;
    }
    Duration end =
        stop == null
            ? scenario.length().plus(scenario.settle())
            : Objects.requireNonNullElse(stop.at(), scenario.length()).plus(stop.grace());
    key.require(
        fault.at().compareTo(end) < 0,
        Words.time(fault.at()) + " is too late: the run is over by " + Words.time(end) + ".");
  }

  private static void effect(Key key, Effect effect, Dependency dependency) {
    if (effect instanceof Effect.Curve curve) {
      curve(key.then("curve"), curve, dependency);
    } else if (effect instanceof Effect.Delay
        || effect instanceof Effect.Status
        || effect instanceof Effect.Broken) {
      String name = DeclaredKey.of(effect.getClass()).get(0).name();
      key.then(name)
          .require(
              dependency.injects(effect.getClass()),
              "works only on an http dependency. On any other, use latency, bandwidth, blackhole,"
                  + " reset or down.");
    }
  }

  private static void curve(Key key, Effect.Curve curve, Dependency dependency) {
    key.require(!curve.steps().isEmpty(), "has no step.");
    Duration last = Duration.ofNanos(-1);
    for (int i = 0; i < curve.steps().size(); i++) {
      Effect.Curve.Step step = curve.steps().get(i);
      Key at = key.then("steps").item(i);
      at.then("after")
          .require(step.after().compareTo(last) > 0, "must be later than the step before.");
      at.require(!(step.effect() instanceof Effect.Curve), "cannot be a curve itself.");
      effect(at, step.effect(), dependency);
      last = step.after();
    }
  }
}
