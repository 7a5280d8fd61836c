package dev.lastcall.junit;

import dev.lastcall.files.read.Replays;
import dev.lastcall.scenario.Effect;
import dev.lastcall.scenario.Fault;
import dev.lastcall.scenario.Key;
import dev.lastcall.scenario.Units;
import dev.lastcall.scenario.Workload;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Harm done to a dependency. Unless it says otherwise, it lasts from the start to the end. */
public final class FaultSpec {
  private final Function<Replays, Effect> effect;
  private final @Nullable Duration at;
  private final @Nullable Duration length;

  private FaultSpec(
      Function<Replays, Effect> effect, @Nullable Duration at, @Nullable Duration length) {
    this.effect = effect;
    this.at = at;
    this.length = length;
  }

  static FaultSpec of(Function<Replays, Effect> effect) {
    return new FaultSpec(effect, null, null);
  }

  static FaultSpec bandwidth(String limit) {
    Effect effect = new Effect.Bandwidth(Units.bandwidth(limit));
    return of(replays -> effect);
  }

  /** Starts this long after the load does. */
  public FaultSpec at(Duration time) {
    return new FaultSpec(effect, time, length);
  }

  public FaultSpec lasting(Duration length) {
    return new FaultSpec(effect, at, length);
  }

  /** Touches only this share of calls, from 0 to 1. For a delay, a status or a broken reply. */
  public FaultSpec share(double share) {
    return new FaultSpec(effect.andThen(whole -> onShare(whole, share)), at, length);
  }

  Fault build(String dependency, Replays replays, List<Workload> workloads) {
    Effect built = effect.apply(replays);
    return new Fault(
        dependency, at == null ? replays.defaultStart(built, workloads) : at, length, built);
  }

  private static Effect onShare(Effect effect, double share) {
    if (effect instanceof Effect.Delay delay) {
      return new Effect.Delay(delay.by(), share);
    }
    if (effect instanceof Effect.Status status) {
      return new Effect.Status(status.code(), share);
    }
    if (effect instanceof Effect.Broken broken) {
      return new Effect.Broken(broken.reply(), share);
    }
    throw Key.of("faults", "share")
        .broken("applies only to delay, status or broken, not to " + effect.describe() + ".");
  }
}
