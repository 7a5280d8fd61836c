package dev.lastcall.engine.certify;

import dev.lastcall.engine.hold.Steps;
import dev.lastcall.engine.run.Runner;
import dev.lastcall.scenario.Aim;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.Step;
import dev.lastcall.scenario.Workload;
import java.util.ArrayList;
import java.util.List;

/**
 * One scenario's aimed runs, over all shards, as one shard has learnt them.
 *
 * @param leftOut the steps at which no stop is aimed, and why
 */
record AimedPlan(List<AimedRun> runs, List<String> leftOut) {
  static final AimedPlan NONE = new AimedPlan(List.of(), List.of());

  /** Starts the target once for each workload, and watches a few tasks. */
  static AimedPlan learn(Scenario scenario, Runner runner) {
    AimedPlan plan = new AimedPlan(new ArrayList<>(), new ArrayList<>());
    for (Workload workload : scenario.workloads()) {
      String name = scenario.workloads().size() > 1 ? workload.name() : null;
      Steps steps = runner.steps(Aim.calm(scenario, name, Step.SUBMIT).withStop(null));
      steps.found().forEach(step -> plan.runs.add(new AimedRun(name, step)));
      steps.leftOut().forEach(why -> plan.leftOut.add(name == null ? why : name + ": " + why));
    }
    return plan;
  }

  List<AimedRun> of(CertifyOptions shard) {
    return runs.stream().filter(run -> run.belongsTo(shard)).toList();
  }
}
