package dev.lastcall.scenario;

import java.time.Duration;
import java.util.List;

/** One kind of task, with its own load and promises. */
public record Workload(
    String name,
    @FileKey("How the target is handed one task.") Submit submit,
    @FileKey("Where the evidence of what became of each task is.") Outcomes outcomes,
    @FileKey("Phases of load, one after the other.") List<Phase> load,
    @FileKey(value = "Promises. Each turns a check on.", or = "") Expect expect)
    implements Editable<Workload> {

  /** The name of the workload in a scenario that names none. */
  public static final String DEFAULT_NAME = "default";

  public Workload {
    load = List.copyOf(load);
  }

  /** How long its phases last together. */
  public Duration length() {
    return load.stream().map(Phase::length).reduce(Duration.ZERO, Duration::plus);
  }

  /** How many tasks its load amounts to, worked out without scheduling them. */
  public double tasks() {
    return load.stream().mapToDouble(Phase::tasks).sum();
  }

  /** A copy with other phases. */
  public Workload withLoad(List<Phase> load) {
    return with(Workload::load, load);
  }
}
