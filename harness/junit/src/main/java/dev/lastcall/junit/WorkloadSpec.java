package dev.lastcall.junit;

import dev.lastcall.files.keys.Replays;
import dev.lastcall.scenario.Key;
import dev.lastcall.scenario.Records;
import dev.lastcall.scenario.Workload;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One kind of task. What it does not state, it takes from the scenario, key by key. */
public final class WorkloadSpec {
  static final class Draft {
    @Nullable TransportSpec<?> submit;
    @Nullable OutcomesSpec outcomes;
    List<PhaseSpec> load = List.of();
    ExpectSpec expect = Scenarios.promises();
  }

  private final String name;
  private final Consumer<Draft> edits;

  WorkloadSpec(String name, Consumer<Draft> edits) {
    this.name = name;
    this.edits = edits;
  }

  /** How a task is sent. It overrides the scenario's, key by key and header by header. */
  public WorkloadSpec submit(TransportSpec<?> submit) {
    return with(draft -> draft.submit = draft.submit == null ? submit : submit.over(draft.submit));
  }

  /**
   * Where outcomes are read. It keeps the scenario's states and second source unless it has its
   * own.
   */
  public WorkloadSpec outcomes(OutcomesSpec outcomes) {
    return with(
        draft ->
            draft.outcomes = draft.outcomes == null ? outcomes : outcomes.over(draft.outcomes));
  }

  /** Sets the phases, which follow each other without a gap. */
  public WorkloadSpec load(PhaseSpec... phases) {
    List<PhaseSpec> load = List.of(phases);
    return with(draft -> draft.load = load);
  }

  /** Adds promises, each of which overrides the scenario's. */
  public WorkloadSpec expect(ExpectSpec promises) {
    return with(draft -> draft.expect = promises.over(draft.expect));
  }

  String name() {
    return name;
  }

  boolean hasLoad() {
    return !draft().load.isEmpty();
  }

  WorkloadSpec over(WorkloadSpec defaults) {
    return new WorkloadSpec(name, defaults.edits.andThen(edits));
  }

  Workload build(Key key, Replays replays) {
    Draft draft = draft();
    if (draft.submit == null) {
      throw key.then("submit")
          .broken("is missing. Add one, such as submit(post(\"/jobs/${id}\")).");
    }
    if (draft.outcomes == null) {
      throw key.then("outcomes")
          .broken("is missing. Add them, such as outcomes(log(\"done ${id}\")).");
    }
    return Records.blank(Workload.class)
        .with(Workload::name, name)
        .with(Workload::submit, draft.submit.build())
        .with(Workload::outcomes, draft.outcomes.build())
        .withLoad(draft.load.stream().map(phase -> phase.build(replays)).toList())
        .with(Workload::expect, draft.expect.build());
  }

  private Draft draft() {
    Draft draft = new Draft();
    edits.accept(draft);
    return draft;
  }

  private WorkloadSpec with(Consumer<Draft> edit) {
    return new WorkloadSpec(name, edits.andThen(edit));
  }
}
