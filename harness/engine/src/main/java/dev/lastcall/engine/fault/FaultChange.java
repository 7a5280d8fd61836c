package dev.lastcall.engine.fault;

import static dev.lastcall.history.Micros.NEVER;
import static dev.lastcall.history.Micros.micros;

import dev.lastcall.scenario.Effect;
import dev.lastcall.scenario.Fault;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * The state of one injector from a time of the run until its next change.
 *
 * @param running the faults that have begun and not ended
 * @param effects of those that do something now, in the order in which the faults began
 */
public record FaultChange(long at, Set<Injection> running, Map<Injection, Effect> effects) {

  /** The state in which every fault is lifted. */
  static final FaultChange CALM = new FaultChange(NEVER, Set.of(), Map.of());

  /** The smallest share of calls that a fault can have. Half of it counts as zero. */
  public static final double SMALLEST_SHARE = 0.005;

  /** Every change, in order. */
  public static List<FaultChange> plan(List<Injection> injections) {
    var updates = new TreeMap<Long, Map<Injection, Optional<Effect>>>();
    for (Injection injection : injections) {
      updates(injection.fault())
          .forEach(
              (at, effect) ->
                  updates.computeIfAbsent(at, t -> new LinkedHashMap<>()).put(injection, effect));
    }
    List<FaultChange> changes = new ArrayList<>();
    Map<Injection, Effect> running = new LinkedHashMap<>();
    updates.forEach(
        (at, update) -> {
          update.forEach((injection, to) -> running.compute(injection, (i, e) -> to.orElse(null)));
          Map<Injection, Effect> effects = new LinkedHashMap<>(running);
          effects.values().removeIf(FaultChange::isZero);
          changes.add(new FaultChange(at, Set.copyOf(running.keySet()), effects));
        });
    return changes;
  }

  /** The effects of one type. */
  public <T extends Effect> List<T> all(Class<T> type) {
    return effects.values().stream().filter(type::isInstance).map(type::cast).toList();
  }

  /** A fault's effect from each time on; empty once it has ended. */
  private static Map<Long, Optional<Effect>> updates(Fault fault) {
    long start = micros(fault.at());
    var updates = new TreeMap<Long, Optional<Effect>>();
    if (fault.effect() instanceof Effect.Curve curve) {
      updates.put(start, Optional.of(new Effect.Delay(Duration.ZERO, 0)));
      curve.steps().forEach(s -> updates.put(start + micros(s.after()), Optional.of(s.effect())));
    } else {
      updates.put(start, Optional.of(fault.effect()));
    }
    Duration length = fault.length();
    if (length != null) {
      long end = start + micros(length);
      updates.tailMap(end).clear();
      updates.put(end, Optional.empty());
    }
    return updates;
  }

  private static boolean isZero(Effect effect) {
    if (effect instanceof Effect.Latency latency) {
      return latency.by().plus(latency.jitter()).toMillis() == 0;
    }
    return (effect instanceof Effect.Delay delay && delay.by().toMillis() == 0)
        || effect.share() < SMALLEST_SHARE / 2;
  }
}
