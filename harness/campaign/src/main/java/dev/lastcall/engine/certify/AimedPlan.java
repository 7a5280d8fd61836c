package dev.lastcall.engine.certify;

import dev.lastcall.engine.hold.Steps;
import dev.lastcall.engine.run.Runner;
import dev.lastcall.scenario.Aim;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.Step;
import dev.lastcall.scenario.Workload;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * One scenario's aimed runs, over all shards, as one shard has learnt them.
 *
 * @param leftOut the steps at which no stop is aimed, and why
 * @param timeouts how soon a task gives up at a step, where that is soon. They are not saved
 */
record AimedPlan(List<AimedRun> runs, List<String> leftOut, Map<AimedRun, Duration> timeouts) {
  private static final Duration SHORTEST_HOLD = Duration.ofMillis(5);

  AimedPlan(List<AimedRun> runs, List<String> leftOut) {
    this(runs, leftOut, new HashMap<>());
  }

  static final AimedPlan NONE = new AimedPlan(List.of(), List.of());

  /** Starts the target once for each workload, and watches a few tasks. */
  static AimedPlan learn(Scenario scenario, Runner runner) {
    AimedPlan plan = new AimedPlan(new ArrayList<>(), new ArrayList<>());
    for (Workload workload : scenario.workloads()) {
      String name = scenario.workloads().size() > 1 ? workload.name() : null;
      Steps steps = runner.steps(Aim.calm(scenario, name, Step.SUBMIT).withStop(null));
      for (Step step : steps.found()) {
        AimedRun run = new AimedRun(name, step);
        plan.runs.add(run);
        plan.timeouts.compute(run, (same, none) -> steps.timeouts().get(step.dependency()));
      }
      steps.leftOut().forEach(why -> plan.leftOut.add(name == null ? why : name + ": " + why));
    }
    return plan;
  }

  /**
   * The scenario as a run has it. Where the task's timeout was measured, the hold stays well within
   * it.
   */
  Scenario variant(AimedRun run, Scenario scenario) {
    Scenario calm = run.variant(scenario);
    String dependency = run.step().dependency();
    if (dependency == null || scenario.dependency(dependency).carrier() != null) {
      return calm;
    }
    Duration limit = Aim.limitOf(calm);
    Duration timeout = timeouts.get(run);
    if (timeout != null) {
      limit =
          Collections.min(
              List.of(limit, Collections.max(List.of(SHORTEST_HOLD, timeout.dividedBy(3)))));
    }
    return Aim.limited(calm, limit.truncatedTo(ChronoUnit.MILLIS));
  }

  List<AimedRun> of(CertifyOptions shard) {
    return runs.stream().filter(run -> run.belongsTo(shard)).toList();
  }
}
