package dev.lastcall.engine.fault;

import dev.lastcall.engine.proxy.Route;
import dev.lastcall.engine.proxy.Toxics;
import dev.lastcall.scenario.Effect;
import java.util.List;

/** Injects through Toxiproxy. */
record NetworkFaults(Toxics toxics, ProxyWitness proxy, List<Witness> witnesses)
    implements Injector {

  /** Only the dependency can tell whether slowed traffic passed. The proxy sees what it stops. */
  static NetworkFaults of(Route route, FaultTarget dependency, List<Injection> injections) {
    List<Injection> stopping =
        injections.stream()
            .filter(each -> EffectType.of(each.fault().effect()) == EffectType.STOPS_NETWORK)
            .toList();
    Witness slowed =
        dependency.witness(injections.stream().filter(each -> !stopping.contains(each)).toList());
    var toxics = new Toxics(route);
    var proxy = new ProxyWitness(route, toxics, stopping, slowed::mostSessions);
    return new NetworkFaults(toxics, proxy, List.of(slowed, proxy));
  }

  /** Latencies add up, and the lowest bandwidth holds. */
  static Toxics.State toxicsOf(FaultChange change) {
    List<Effect.Latency> latencies = change.all(Effect.Latency.class);
    return new Toxics.State(
        latencies.stream().mapToLong(each -> each.by().toMillis()).sum(),
        latencies.stream().mapToLong(each -> each.jitter().toMillis()).sum(),
        change.all(Effect.Bandwidth.class).stream()
            .mapToLong(each -> Math.max(1, Math.round(each.bytesPerSecond() / 1000.0)))
            .reduce(Toxics.UNLIMITED, Math::min),
        !change.all(Effect.Blackhole.class).isEmpty(),
        !change.all(Effect.Reset.class).isEmpty(),
        !change.all(Effect.Down.class).isEmpty());
  }

  @Override
  public Runnable ready(FaultChange change) {
    Toxics.State state = toxicsOf(change);
    return () -> {
      proxy.readBefore(change);
      toxics.become(state);
    };
  }
}
