package dev.lastcall.files.write;

import dev.lastcall.scenario.Expect;
import dev.lastcall.scenario.Outcomes;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.ScenarioRules;
import dev.lastcall.scenario.Submit;
import dev.lastcall.scenario.Workload;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Writes scenarios as short YAML files, with relative paths and without the defaults. */
public final class ScenarioWriter {
  private ScenarioWriter() {}

  /**
   * Writes or replaces a file that reads back as this scenario. A replayed phase names its
   * recording if that is beside the file and plays the same; otherwise its arrivals go into a new
   * file there, whose name starts with the same stem.
   *
   * @throws SetupException if the scenario holds what only Java can state, or the file cannot be
   *     written
   */
  public static void write(Scenario scenario, Path file) {
    ScenarioRules.require(scenario);
    Destination to = new Destination(file, scenario.seed());
    Entries top =
        new Entries()
            .unless(to.stem(), "name", scenario.name())
            .put("target", TargetEntries.target(scenario.target(), to))
            .unless(
                Map.of(), "dependencies", TargetEntries.dependencies(scenario.dependencies(), to));
    workloads(top, scenario, to);
    top.unless(List.of(), "faults", scenario.faults().stream().map(TimelineEntries::fault).toList())
        .put("stop", scenario.stop(), TimelineEntries::stop)
        .unless(
            Expect.NOTHING,
            "expect",
            shared(scenario, Workload::expect).orElse(Expect.NOTHING),
            WorkloadEntries::expect)
        .unless(Scenario.DEFAULT_SETTLE, "settle", scenario.settle(), Spelled::time)
        .unless(Duration.ZERO, "linger", scenario.linger(), Spelled::time)
        .unless(0L, "seed", scenario.seed());
    to.save(YamlText.of(top));
  }

  private static void workloads(Entries top, Scenario scenario, Destination to) {
    Optional<Submit> submit = shared(scenario, Workload::submit);
    Optional<Outcomes> outcomes = shared(scenario, Workload::outcomes);
    boolean sameExpect = shared(scenario, Workload::expect).isPresent();
    top.put("submit", submit.orElse(null), WorkloadEntries::submit)
        .put("outcomes", outcomes.orElse(null), WorkloadEntries::outcomes);
    Workload first = scenario.workloads().get(0);
    if (scenario.workloads().size() == 1 && first.name().equals(Workload.DEFAULT_NAME)) {
      top.put("load", TimelineEntries.load(first, to));
      return;
    }
    Entries named = new Entries();
    for (Workload workload : scenario.workloads()) {
      named.put(
          workload.name(),
          new Entries()
              .put("submit", submit.isPresent() ? null : workload.submit(), WorkloadEntries::submit)
              .put(
                  "outcomes",
                  outcomes.isPresent() ? null : workload.outcomes(),
                  WorkloadEntries::outcomes)
              .put("load", TimelineEntries.load(workload, to))
              .unless(
                  Expect.NOTHING,
                  "expect",
                  sameExpect ? Expect.NOTHING : workload.expect(),
                  WorkloadEntries::expect));
    }
    top.put("workloads", named);
  }

  /** A part that every workload has alike, and that is written once. */
  private static <T> Optional<T> shared(Scenario scenario, Function<Workload, T> part) {
    List<T> parts = scenario.workloads().stream().map(part).distinct().toList();
    return parts.size() == 1 ? Optional.of(parts.get(0)) : Optional.empty();
  }
}
