package dev.lastcall.engine.search;

import static dev.lastcall.history.Micros.micros;

import dev.lastcall.scenario.Effect;
import dev.lastcall.scenario.Fault;
import dev.lastcall.scenario.Phase;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.Stop;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Takes a stretch of time out of a scenario, and moves everything after it forward. */
record Splice(Duration from, Duration to) {

  Scenario apply(Scenario scenario) {
    Stop stop = scenario.stop();
    Duration stopAt = stop == null ? null : stop.at();
    return scenario
        .withWorkloads(scenario.workloads().stream().map(w -> w.withLoad(load(w.load()))).toList())
        .withFaults(scenario.faults().stream().flatMap(fault -> fault(fault).stream()).toList())
        .withStop(stop != null && stopAt != null ? stop.with(Stop::at, moved(stopAt)) : stop);
  }

  private Duration moved(Duration time) {
    return time.minus(clamp(time, from, to).minus(from));
  }

  private List<Phase> load(List<Phase> phases) {
    List<Phase> kept = new ArrayList<>();
    Duration start = Duration.ZERO;
    for (Phase phase : phases) {
      Duration length = phase.length();
      Duration left = clamp(from.minus(start), Duration.ZERO, length);
      Duration right = clamp(to.minus(start), Duration.ZERO, length);
      if (phase instanceof Phase.Burst) {
        if (start.compareTo(from) < 0 || start.compareTo(to) >= 0) {
          kept.add(phase);
        }
      } else if (left.equals(right)) {
        kept.add(phase);
      } else {
        keep(phase, Duration.ZERO, left, kept);
        keep(phase, right, length, kept);
      }
      start = start.plus(length);
    }
    return kept;
  }

  private static void keep(Phase phase, Duration start, Duration end, List<Phase> kept) {
    if (start.equals(end)) {
      return;
    }
    if (phase instanceof Phase.Replay replay) {
      kept.add(part(replay, start, end));
      return;
    }
    Phase.Rate rate = (Phase.Rate) phase;
    Phase.Rate part = new Phase.Rate(rateAt(rate, start), rateAt(rate, end), end.minus(start));
    if (!kept.isEmpty()
        && kept.get(kept.size() - 1) instanceof Phase.Rate before
        && before.from() == before.to()
        && before.to() == part.from()
        && part.from() == part.to()) {
      kept.set(
          kept.size() - 1,
          new Phase.Rate(part.from(), part.to(), before.length().plus(part.length())));
    } else {
      kept.add(part);
    }
  }

  private static double rateAt(Phase.Rate rate, Duration time) {
    double rise = (rate.to() - rate.from()) * (double) time.toNanos();
    return Loads.tidy(rate.from() + rise / (double) rate.length().toNanos());
  }

  private static Phase part(Phase.Replay replay, Duration start, Duration end) {
    long first = micros(start);
    long last = micros(end);
    List<Long> arrivals =
        replay.arrivals().stream().filter(t -> t >= first && t < last).map(t -> t - first).toList();
    if (arrivals.isEmpty()) {
      return new Phase.Rate(0, 0, end.minus(start));
    }
    List<Double> recorded =
        replay.recorded().stream()
            .skip(start.toSeconds())
            .limit((last - first + 999_999) / 1_000_000)
            .toList();
    return new Phase.Replay(
        replay.source(), arrivals, end.minus(start), recorded, replay.scale(), replay.speed());
  }

  private Optional<Fault> fault(Fault fault) {
    Duration at = moved(fault.at());
    Duration length =
        fault.length() == null ? null : moved(fault.at().plus(fault.length())).minus(at);
    if (length != null && length.isZero()) {
      return Optional.empty();
    }
    Effect effect = fault.effect();
    if (effect instanceof Effect.Curve curve) {
      // Of the steps that fall together, the last is the one in force after the cut.
      Map<Duration, Effect.Curve.Step> steps = new TreeMap<>();
      for (Effect.Curve.Step step : curve.steps()) {
        Duration after = moved(fault.at().plus(step.after())).minus(at);
        steps.put(after, new Effect.Curve.Step(after, step.effect()));
      }
      effect = new Effect.Curve(curve.source(), List.copyOf(steps.values()));
    }
    return Optional.of(
        fault.with(Fault::at, at).with(Fault::length, length).with(Fault::effect, effect));
  }

  private static Duration clamp(Duration time, Duration least, Duration most) {
    return time.compareTo(least) < 0 ? least : time.compareTo(most) > 0 ? most : time;
  }
}
