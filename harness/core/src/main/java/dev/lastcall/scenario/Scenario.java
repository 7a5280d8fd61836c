package dev.lastcall.scenario;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What to start, what to do to it, and what it promises. Texts keep their {@code ${...}}
 * placeholders, so a scenario never holds a value from the caller's environment.
 *
 * @param settle bounds the trial task, a run without {@code stop}, and the life after a restart
 * @param file where the scenario was read from, or null if it was built in Java
 */
public record Scenario(
    @FileKey(value = "Names the run's folder. Default: this file's stem.", or = "") String name,
    @FileKey("The service under test.") Target target,
    @FileKey("What the target calls, by name.") Map<String, Dependency> dependencies,
    @FileKey(value = "Steps once the target is ready, before the trial task.", or = "")
        List<SetupStep> setup,
    List<Workload> workloads,
    @FileKey(value = "Harm done to dependencies.", or = "") List<Fault> faults,
    @FileKey("How the target is told to stop.") @Nullable Stop stop,
    @FileKey(
            value = "How long accepted work may take where no signal bounds it.",
            as = KeyType.LENGTH,
            or = "30s")
        Duration settle,
    @FileKey(value = "How long to watch for late repeats after all work has ended.", or = "0s")
        Duration linger,
    @FileKey(value = "Decides everything that is random.", or = "0") long seed,
    @Nullable Path file)
    implements Editable<Scenario> {

  public Scenario {
    dependencies = Collections.unmodifiableMap(new LinkedHashMap<>(dependencies));
    setup = List.copyOf(setup);
    workloads = List.copyOf(workloads);
    faults = List.copyOf(faults);
  }

  /** How long the longest workload's load lasts. */
  public Duration length() {
    return workloads.stream().map(Workload::length).max(Duration::compareTo).orElse(Duration.ZERO);
  }

  /** How many replicas take the load at first. */
  public int replicas() {
    return Objects.requireNonNullElse(target.replicas(), 1);
  }

  /** Its rollout, or null if it has none. */
  public @Nullable Rollout rollout() {
    return stop == null ? null : stop.rollout();
  }

  /** Whether the target may have two lives at once. */
  public boolean replicated() {
    return replicas() > 1 || rollout() != null;
  }

  /** The target, and then what a rollout replaces it with if that differs. */
  public List<Target> versions() {
    Rollout rollout = rollout();
    return Stream.of(target, rollout == null ? target : rollout.applyTo(target))
        .distinct()
        .toList();
  }

  /** About how many tasks it sends. */
  public long tasks() {
    return Math.round(workloads.stream().mapToDouble(Workload::tasks).sum());
  }

  /** The dependency of this name, or a {@link SetupException} that lists the names. */
  public Dependency dependency(String name) {
    Dependency found = dependencies.get(name);
    if (found == null) {
      throw new SetupException(
          "The scenario has no dependency \"%s\". It has %s."
              .formatted(name, dependencies.keySet()));
    }
    return found;
  }

  /** The names of the dependencies that take SQL. */
  public List<String> databases() {
    return dependencies.entrySet().stream()
        .filter(each -> each.getValue().holds(Outcomes.Sql.class))
        .map(Map.Entry::getKey)
        .toList();
  }

  /** A copy with another target. */
  public Scenario withTarget(Target target) {
    return with(Scenario::target, target);
  }

  /** A copy with other workloads. */
  public Scenario withWorkloads(List<Workload> workloads) {
    return with(Scenario::workloads, workloads);
  }

  /** A copy with other faults. */
  public Scenario withFaults(List<Fault> faults) {
    return with(Scenario::faults, faults);
  }

  /** A copy with another stop, or with none. */
  public Scenario withStop(@Nullable Stop stop) {
    return with(Scenario::stop, stop);
  }
}
