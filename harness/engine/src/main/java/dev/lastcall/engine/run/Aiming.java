package dev.lastcall.engine.run;

import static dev.lastcall.history.Micros.micros;

import dev.lastcall.engine.dependency.Dependencies;
import dev.lastcall.engine.hold.GateHolder;
import dev.lastcall.engine.hold.Holder;
import dev.lastcall.engine.hold.ProbeHolder;
import dev.lastcall.engine.load.Arrivals;
import dev.lastcall.engine.load.TaskIds;
import dev.lastcall.engine.runtime.TargetProcess;
import dev.lastcall.scenario.Aim;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.Step;
import dev.lastcall.scenario.Stop;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What a run must start with so that a task can be held.
 *
 * @param surveying whether it only learns the steps, and so watches them all
 */
record Aiming(Scenario scenario, Arrivals arrivals, boolean surveying) {
  private @Nullable Step step() {
    Stop stop = scenario.stop();
    return stop == null || stop.aim() == null || surveying ? null : stop.aim().step();
  }

  /** The first task that may be held. */
  int firstTask() {
    Stop stop = scenario.stop();
    if (stop == null || stop.at() == null) {
      return arrivals.size() / 2;
    }
    long from = micros(stop.at());
    return (int)
        IntStream.range(0, arrivals.size()).takeWhile(task -> arrivals.due(task) < from).count();
  }

  /** The dependencies that the target must reach through a gate. */
  Set<String> gated() {
    Step step = step();
    if (surveying) {
      return scenario.dependencies().keySet();
    }
    return step == null || step.dependency() == null ? Set.of() : Set.of(step.dependency());
  }

  /** What the probe must find beside it. */
  Map<String, byte[]> probeFiles() {
    Step step = step();
    if (surveying) {
      return ProbeHolder.listing();
    }
    return step == null || step.dependency() != null
        ? Map.of()
        : ProbeHolder.plan(step.nth(), firstTask(), Aim.limitOf(scenario));
  }

  /** Tells the gates the ids, and returns the holder if the stop is aimed. */
  @Nullable Holder prepare(Dependencies dependencies, TaskIds ids, TargetProcess target) {
    Step step = step();
    if (step == null) {
      dependencies
          .gates()
          .forEach(gate -> gate.know(ids, IntStream.range(arrivals.size(), ids.size())));
      return null;
    }
    return step.dependency() == null
        ? new ProbeHolder(target)
        : new GateHolder(dependencies.gates().get(0), step, ids, firstTask(), arrivals.size());
  }
}
