package dev.lastcall.engine.dependency;

import dev.lastcall.scenario.Effect;
import dev.lastcall.scenario.SetupException;

/** Where an effect is injected. */
public enum Layer {
  /** In WireMock's replies. */
  STUBS,
  /** In Toxiproxy, between the target and the dependency. */
  NETWORK;

  /** A curve's layer is that of its steps. */
  public static Layer of(Effect effect) {
    if (effect instanceof Effect.Curve curve) {
      if (curve.steps().isEmpty()) {
        throw new SetupException("The " + curve.describe() + " has no values");
      }
      return of(curve.steps().get(0).effect());
    }
    boolean stubs =
        effect instanceof Effect.Delay
            || effect instanceof Effect.Status
            || effect instanceof Effect.Broken;
    return stubs ? STUBS : NETWORK;
  }

  /** Whether a network effect stops traffic, rather than slowing it. */
  public static boolean stops(Effect effect) {
    return effect instanceof Effect.Blackhole
        || effect instanceof Effect.Reset
        || effect instanceof Effect.Down;
  }
}
