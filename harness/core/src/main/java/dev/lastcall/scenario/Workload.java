package dev.lastcall.scenario;

import java.time.Duration;
import java.util.List;

/** One kind of task, with its own load and promises. */
public record Workload(
    String name, Submit submit, Outcomes outcomes, List<Phase> load, Expect expect) {

  /** The name of the workload in a scenario that names none. */
  public static final String DEFAULT_NAME = "default";

  public Workload {
    load = List.copyOf(load);
  }

  public Duration length() {
    return load.stream().map(Phase::length).reduce(Duration.ZERO, Duration::plus);
  }

  public Workload withLoad(List<Phase> load) {
    return new Workload(name, submit, outcomes, load, expect);
  }
}
