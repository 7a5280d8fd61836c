package dev.lastcall.scenario;

import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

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

  /** The columns of {@code submit.data} that it uses. */
  public Set<String> columns() {
    Stream<String> status =
        outcomes.source() instanceof Outcomes.Status it ? Stream.of(it.path()) : Stream.empty();
    return Stream.concat(submit.texts().stream(), status)
        .flatMap(text -> Placeholders.names(text).stream())
        .flatMap(name -> Stream.ofNullable(submit.column(name)))
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  /** A copy with other phases. */
  public Workload withLoad(List<Phase> load) {
    return with(Workload::load, load);
  }
}
