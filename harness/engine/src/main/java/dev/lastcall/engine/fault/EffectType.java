package dev.lastcall.engine.fault;

import static java.util.Objects.requireNonNull;

import dev.lastcall.scenario.Effect;
import dev.lastcall.scenario.SetupException;
import java.util.List;
import java.util.Map;

/** Where an effect is injected, and what it does there. */
public enum EffectType {
  /** By the dependency's own server, as its kind sees fit. */
  IN_SERVER,
  /** By Toxiproxy, which holds traffic back. */
  SLOWS_NETWORK,
  /** By Toxiproxy, which lets no traffic through. */
  STOPS_NETWORK;

  private static final Map<Class<? extends Effect>, EffectType> OF_EFFECTS =
      Map.of(
          Effect.Delay.class, IN_SERVER,
          Effect.Status.class, IN_SERVER,
          Effect.Broken.class, IN_SERVER,
          Effect.Latency.class, SLOWS_NETWORK,
          Effect.Bandwidth.class, SLOWS_NETWORK,
          Effect.Blackhole.class, STOPS_NETWORK,
          Effect.Reset.class, STOPS_NETWORK,
          Effect.Down.class, STOPS_NETWORK);

  /** A curve on the network is witnessed as one that slows it. */
  public static EffectType of(Effect effect) {
    if (!(effect instanceof Effect.Curve curve)) {
      return requireNonNull(OF_EFFECTS.get(effect.getClass()), effect::toString);
    }
    List<Boolean> onNetwork =
        curve.steps().stream().map(step -> of(step.effect()).onNetwork()).distinct().toList();
    if (onNetwork.size() != 1) {
      throw new SetupException(
          "The "
              + curve.describe()
              + " must have steps either of delay, status and broken, or of network faults. For"
              + " both, write two faults.");
    }
    return onNetwork.get(0) ? SLOWS_NETWORK : IN_SERVER;
  }

  public boolean onNetwork() {
    return this != IN_SERVER;
  }
}
