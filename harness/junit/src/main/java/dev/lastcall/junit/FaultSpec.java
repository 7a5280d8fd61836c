package dev.lastcall.junit;

import dev.lastcall.files.keys.Replays;
import dev.lastcall.scenario.Effect;
import dev.lastcall.scenario.Fault;
import dev.lastcall.scenario.Key;
import dev.lastcall.scenario.Records;
import dev.lastcall.scenario.Units;
import dev.lastcall.scenario.Workload;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;

/** Harm done to a dependency. Unless it says otherwise, it lasts from the start to the end. */
public final class FaultSpec {
  private final Function<Replays, Effect> effect;
  private final Fault fault;
  private final boolean timed;

  private FaultSpec(Function<Replays, Effect> effect, Fault fault, boolean timed) {
    this.effect = effect;
    this.fault = fault;
    this.timed = timed;
  }

  static FaultSpec of(Function<Replays, Effect> effect) {
    return new FaultSpec(effect, Records.blank(Fault.class), false);
  }

  static FaultSpec bandwidth(String limit) {
    return Scenarios.effect(new Effect.Bandwidth(Units.bandwidth(limit)));
  }

  /** Starts this long after the load does. */
  public FaultSpec at(Duration time) {
    return new FaultSpec(effect, fault.with(Fault::at, time), true);
  }

  /** Ends this long after it starts. */
  public FaultSpec lasting(Duration length) {
    return new FaultSpec(effect, fault.with(Fault::length, length), timed);
  }

  /** Touches only this share of calls, from 0 to 1. For a delay, a status or a broken reply. */
  public FaultSpec share(double share) {
    return new FaultSpec(effect.andThen(whole -> onShare(whole, share)), fault, timed);
  }

  Fault build(String dependency, Replays replays, List<Workload> workloads) {
    Effect built = effect.apply(replays);
    return fault
        .with(Fault::target, dependency)
        .with(Fault::effect, built)
        .with(Fault::at, timed ? fault.at() : replays.defaultStart(built, workloads));
  }

  private static Effect onShare(Effect effect, double share) {
    if (effect instanceof Effect.Delay delay) {
      return Records.with(delay, Effect.Delay::share, share);
    }
    if (effect instanceof Effect.Status status) {
      return Records.with(status, Effect.Status::share, share);
    }
    if (effect instanceof Effect.Broken broken) {
      return Records.with(broken, Effect.Broken::share, share);
    }
    throw Key.of("faults", "share")
        .broken("applies only to delay, status or broken, not to " + effect.describe() + ".");
  }
}
