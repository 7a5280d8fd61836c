package dev.lastcall.scenario;

import java.time.Duration;
import java.util.Objects;

/** Rules for the faults. */
final class FaultRules {
  private FaultRules() {}

  static void require(Scenario scenario) {
    for (int i = 0; i < scenario.faults().size(); i++) {
      Fault fault = scenario.faults().get(i);
      Key key = Key.of("faults").item(i);
      Dependency dependency = TargetRules.named(key.then("target"), fault.target(), scenario);
      key.then("at").requireTime(fault.at());
      key.then("for").requireLength(fault.length());
      effect(key, fault.effect(), dependency);
      requireInRun(key.then("at"), fault, scenario);
    }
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
    boolean injects = dependency.injects(effect.getClass());
    if (effect instanceof Effect.Delay delay) {
      onCalls(key, "delay", delay.share(), injects);
      key.then("delay").requireTime(delay.by());
    } else if (effect instanceof Effect.Status status) {
      onCalls(key, "status", status.share(), injects);
      HttpRules.requireStatus(key.then("status"), status.code());
    } else if (effect instanceof Effect.Broken broken) {
      onCalls(key, "broken", broken.share(), injects);
    } else if (effect instanceof Effect.Latency latency) {
      key.then("latency").requireTime(latency.by());
      key.then("jitter").requireTime(latency.jitter());
    } else if (effect instanceof Effect.Bandwidth bandwidth) {
      key.then("bandwidth")
          .require(
              bandwidth.bytesPerSecond() >= 1000,
              "must be at least 1KB/s. To let nothing through, use blackhole.");
    } else if (effect instanceof Effect.Curve curve) {
      curve(key.then("curve"), curve, dependency);
    } else if (!(effect instanceof Effect.Blackhole
        || effect instanceof Effect.Reset
        || effect instanceof Effect.Down)) {
      throw new IllegalStateException("No rules for " + effect);
    }
  }

  private static void onCalls(Key key, String effect, double share, boolean injects) {
    key.then(effect)
        .require(
            injects,
            "works only on an http dependency. On any other, use latency, bandwidth, blackhole,"
                + " reset or down.");
    key.then("share").requireShare(share);
  }

  private static void curve(Key key, Effect.Curve curve, Dependency dependency) {
    key.require(!curve.steps().isEmpty(), "has no step.");
    Duration last = Duration.ofNanos(-1);
    for (int i = 0; i < curve.steps().size(); i++) {
      Effect.Curve.Step step = curve.steps().get(i);
      Key at = key.then("steps").item(i);
      at.then("after").requireTime(step.after());
      at.then("after")
          .require(step.after().compareTo(last) > 0, "must be later than the step before.");
      at.require(!(step.effect() instanceof Effect.Curve), "cannot be a curve itself.");
      effect(at, step.effect(), dependency);
      last = step.after();
    }
  }
}
