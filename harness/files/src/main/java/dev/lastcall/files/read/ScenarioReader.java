package dev.lastcall.files.read;

import dev.lastcall.scenario.Expect;
import dev.lastcall.scenario.Key;
import dev.lastcall.scenario.RuleException;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.ScenarioRules;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Target;
import dev.lastcall.scenario.Workload;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Reads scenario files. Whatever is wrong with one is a {@link SetupException} that shows the file,
 * the line and what to change.
 */
public final class ScenarioReader {
  private ScenarioReader() {}

  /** A scenario that keeps every rule, with absolute paths to files that exist. */
  public static Scenario read(Path file) {
    return read(file, variable -> true);
  }

  /** As {@link #read(Path)}, and refuses an {@code ${env:NAME}} that is not set. */
  public static Scenario read(Path file, Predicate<String> isSet) {
    Value root = root(file);
    Scenario scenario = scenario(root.fields(Keys.SCENARIO), file);
    locating(
        root,
        () -> {
          ScenarioRules.require(scenario);
          NamedFiles.require(scenario);
          ScenarioRules.requireVariables(scenario, isSet);
        });
    return scenario;
  }

  /**
   * The promises of each named workload, in that order. The file is a whole scenario, of which
   * nothing else is looked at, or holds only {@code expect} and {@code workloads}.
   */
  public static List<Expect> readExpectations(Path file, List<String> workloadNames) {
    Value root = root(file);
    List<Expect> promises = ExpectReader.ofWorkloads(root.fields(Keys.SCENARIO), workloadNames);
    for (int i = 0; i < promises.size(); i++) {
      Expect expect = promises.get(i);
      Key key =
          root.child("workloads").isPresent()
              ? Key.of("workloads", workloadNames.get(i), "expect")
              : Key.of("expect");
      locating(root, () -> ScenarioRules.require(key, expect));
    }
    return promises;
  }

  private static Value root(Path file) {
    if (file.toString().endsWith(".jar")) {
      throw new SetupException(
          file + " is a jar, not a scenario. `lastcall init` writes one for it.");
    }
    SourceFile source = SourceFile.read(file);
    if (ScenarioFiles.isManifest(source)) {
      throw new SetupException(
          file
              + " is a Kubernetes manifest, not a scenario. A scenario names it in"
              + " stop.kubernetes.");
    }
    return Yaml.document(source);
  }

  private static Scenario scenario(Fields top, Path file) {
    long seed = top.or("seed", Value::whole, 0L);
    Target target = TargetReader.read(top.get("target"));
    Replays replays = new Replays(seed);
    List<Workload> workloads = WorkloadReader.read(top, replays);
    Scenario scenario =
        new Scenario(
            top.or("name", Value::text, ScenarioFiles.stem(file)),
            target,
            top.or("dependencies", DependencyReader::read, Map.of()),
            workloads,
            top.or("faults", new FaultReader(replays, workloads)::read, List.of()),
            null,
            top.or("settle", Value::time, Scenario.DEFAULT_SETTLE),
            top.or("linger", Value::time, Duration.ZERO),
            seed,
            file.toAbsolutePath().normalize());
    return top.or("stop", stop -> StopReader.addTo(scenario, stop), scenario);
  }

  /** Runs rules, and points a broken one at the nearest thing to its key that the file holds. */
  private static void locating(Value root, Runnable rules) {
    try {
      rules.run();
    } catch (RuleException e) {
      List<String> steps = e.key().steps();
      Value found = deepest(root, steps);
      if (steps.size() > 2 && steps.get(0).equals("workloads")) {
        Value inherited = deepest(root, steps.subList(2, steps.size()));
        int depth = inherited.key().steps().size();
        found = depth > 0 && depth + 2 > found.key().steps().size() ? inherited : found;
      }
      throw found.located(String.valueOf(e.getMessage()));
    }
  }

  private static Value deepest(Value from, List<String> steps) {
    if (steps.isEmpty()) {
      return from;
    }
    String step = steps.get(0);
    return from.child(step)
        .or(() -> step.equals("body") ? from.child("body-file") : Optional.empty())
        .or(() -> step.equals("[0]") && !from.isList() ? Optional.of(from) : Optional.empty())
        .map(next -> deepest(next, steps.subList(1, steps.size())))
        .orElse(from);
  }
}
