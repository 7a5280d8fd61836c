package dev.lastcall.junit;

import dev.lastcall.files.compose.ComposeTarget;
import dev.lastcall.files.keys.Replays;
import dev.lastcall.files.read.NamedFiles;
import dev.lastcall.scenario.Dependency;
import dev.lastcall.scenario.Editable;
import dev.lastcall.scenario.Fault;
import dev.lastcall.scenario.Key;
import dev.lastcall.scenario.Records;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.ScenarioRules;
import dev.lastcall.scenario.SetupStep;
import dev.lastcall.scenario.Workload;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A scenario in the making. Each method returns a new chain and leaves this one as it is. */
public final class ScenarioSpec implements Supplier<Scenario> {
  static final class Draft {
    Scenario scenario = Records.blank(Scenario.class);
    @Nullable TargetSpec target;
    @Nullable StopSpec stop;
    WorkloadSpec defaults = Scenarios.workload(Workload.DEFAULT_NAME);
    final Map<String, Dependency> dependencies = new LinkedHashMap<>();
    final List<SetupStep> setup = new ArrayList<>();
    final List<WorkloadSpec> workloads = new ArrayList<>();
    final List<Map.Entry<String, FaultSpec>> faults = new ArrayList<>();
  }

  private final Consumer<Draft> edits;

  ScenarioSpec(Consumer<Draft> edits) {
    this.edits = edits;
  }

  /** The same scenario under another name, for a variant of a shared chain. */
  public ScenarioSpec named(String name) {
    return with(Scenario::name, name);
  }

  /** Sets the service under test, which every scenario needs. */
  public ScenarioSpec target(TargetSpec target) {
    return with(draft -> draft.target = target);
  }

  /** Adds a dependency, which texts refer to as in {@code ${NAME.url}}. */
  public ScenarioSpec dependency(String name, DependencySpec dependency) {
    return with(draft -> draft.dependencies.put(name, dependency.build()));
  }

  /** Adds a request to the steps that are done once the target is ready. */
  public ScenarioSpec setup(StepSpec request) {
    return with(draft -> draft.setup.add(request.build()));
  }

  /** Adds a step that runs an SQL file, or a folder of them, on the only database. */
  public ScenarioSpec setupSql(String path) {
    return with(draft -> draft.setup.add(new SetupStep.Sql(UserPaths.of(path), null)));
  }

  /** The same, on the dependency of this name. */
  public ScenarioSpec setupSql(String database, String path) {
    return with(draft -> draft.setup.add(new SetupStep.Sql(UserPaths.of(path), database)));
  }

  /** How a task is sent; with named workloads, their default. */
  public ScenarioSpec submit(TransportSpec<?> submit) {
    return with(draft -> draft.defaults = draft.defaults.submit(submit));
  }

  /** Where outcomes are read; with named workloads, their default. */
  public ScenarioSpec outcomes(OutcomesSpec outcomes) {
    return with(draft -> draft.defaults = draft.defaults.outcomes(outcomes));
  }

  /** Sets the phases of the load, in a scenario with no named workloads. */
  public ScenarioSpec load(PhaseSpec... phases) {
    PhaseSpec[] copy = phases.clone();
    return with(draft -> draft.defaults = draft.defaults.load(copy));
  }

  /** Adds promises; with named workloads, their defaults. */
  public ScenarioSpec expect(ExpectSpec promises) {
    return with(draft -> draft.defaults = draft.defaults.expect(promises));
  }

  /** Adds a named workload. */
  public ScenarioSpec workload(WorkloadSpec workload) {
    return with(draft -> draft.workloads.add(workload));
  }

  /** Adds a fault on the dependency of this name. */
  public ScenarioSpec fault(String dependency, FaultSpec fault) {
    return with(draft -> draft.faults.add(Map.entry(dependency, fault)));
  }

  /** Sets when and how the target is told to stop. Without this, shutdown is not judged. */
  public ScenarioSpec stop(StopSpec stop) {
    return with(draft -> draft.stop = stop);
  }

  /** How long accepted work may take to finish where no signal bounds it. */
  public ScenarioSpec settle(Duration settle) {
    return with(Scenario::settle, settle);
  }

  /** How long a running target is watched for late repeats after all work has ended. */
  public ScenarioSpec linger(Duration linger) {
    return with(Scenario::linger, linger);
  }

  /** Decides everything that is random in the run. */
  public ScenarioSpec seed(long seed) {
    return with(Scenario::seed, seed);
  }

  /**
   * Reads the files that the chain names and builds the scenario.
   *
   * @throws SetupException if the scenario breaks a rule that a scenario file must keep
   */
  @Override
  public Scenario get() {
    Draft draft = new Draft();
    edits.accept(draft);
    if (draft.target == null) {
      throw Key.of("target")
          .broken("is missing. Add one, such as target(jar(\"target/app.jar\")).");
    }
    Replays replays = new Replays(draft.scenario.seed());
    List<Workload> workloads = workloads(draft, replays);
    List<Fault> faults =
        draft.faults.stream()
            .map(fault -> fault.getValue().build(fault.getKey(), replays, workloads))
            .toList();
    Scenario unstopped =
        draft
            .scenario
            .withTarget(draft.target.build())
            .with(Scenario::dependencies, draft.dependencies)
            .with(Scenario::setup, draft.setup)
            .withWorkloads(workloads)
            .withFaults(faults);
    Scenario composed = ComposeTarget.addTo(unstopped);
    Scenario scenario = draft.stop == null ? composed : draft.stop.addTo(composed);
    ScenarioRules.require(scenario);
    NamedFiles.require(scenario);
    return scenario;
  }

  private static List<Workload> workloads(Draft draft, Replays replays) {
    if (draft.workloads.isEmpty()) {
      return List.of(draft.defaults.build(Key.of(), replays));
    }
    Key.of("load")
        .require(!draft.defaults.hasLoad(), "cannot stand beside workloads. Give each its own.");
    return draft.workloads.stream()
        .map(own -> own.over(draft.defaults).build(Key.of("workloads", own.name()), replays))
        .toList();
  }

  private <T> ScenarioSpec with(Editable.Component<Scenario, T> key, T value) {
    return with(draft -> draft.scenario = draft.scenario.with(key, value));
  }

  private ScenarioSpec with(Consumer<Draft> edit) {
    return new ScenarioSpec(edits.andThen(edit));
  }
}
