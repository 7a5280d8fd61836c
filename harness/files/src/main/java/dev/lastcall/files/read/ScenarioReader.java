package dev.lastcall.files.read;

import dev.lastcall.files.keys.ScenarioForm;
import dev.lastcall.files.yaml.SourceFile;
import dev.lastcall.files.yaml.Yaml;
import dev.lastcall.files.yaml.YamlValue;
import dev.lastcall.scenario.Expect;
import dev.lastcall.scenario.Key;
import dev.lastcall.scenario.RuleException;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.ScenarioRules;
import dev.lastcall.scenario.SetupException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;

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
    YamlValue root = root(file);
    return locating(
        root,
        () -> {
          Scenario scenario =
              ScenarioForm.FILE
                  .scenario(root, ScenarioFiles.stem(file))
                  .with(Scenario::file, file.toAbsolutePath().normalize());
          ScenarioRules.require(scenario);
          NamedFiles.require(scenario);
          ScenarioRules.requireVariables(scenario, isSet);
          return scenario;
        });
  }

  /**
   * The promises of each named workload, in that order. The file is a whole scenario, of which
   * nothing else is looked at, or holds only {@code expect} and {@code workloads}.
   */
  public static List<Expect> readExpectations(Path file, List<String> workloadNames) {
    YamlValue root = root(file);
    List<Expect> promises = ScenarioForm.FILE.promises(root, workloadNames);
    for (int i = 0; i < promises.size(); i++) {
      Expect expect = promises.get(i);
      Key key =
          root.child("workloads").isPresent()
              ? Key.of("workloads", workloadNames.get(i), "expect")
              : Key.of("expect");
      locating(
          root,
          () -> {
            ScenarioRules.require(key, expect);
            return expect;
          });
    }
    return promises;
  }

  /** Shows where the scenario's file, if it has one, breaks a rule of the runtime's. */
  public static SetupException located(Scenario scenario, RuleException broken) {
    return scenario.file() == null ? broken : located(root(scenario.file()), broken);
  }

  private static YamlValue root(Path file) {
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
    if (ScenarioFiles.isCompose(source)) {
      throw new SetupException(
          file + " is a Compose file, not a scenario. A scenario names it in target.compose.");
    }
    return Yaml.document(source);
  }

  /** Runs rules, and points a broken one at the nearest thing to its key that the file holds. */
  private static <T> T locating(YamlValue root, Supplier<T> rules) {
    try {
      return rules.get();
    } catch (RuleException e) {
      throw located(root, e);
    }
  }

  private static SetupException located(YamlValue root, RuleException e) {
    List<String> steps = e.key().steps();
    YamlValue found = deepest(root, steps);
    if (steps.size() > 2 && steps.get(0).equals("workloads")) {
      YamlValue inherited = deepest(root, steps.subList(2, steps.size()));
      int depth = inherited.key().steps().size();
      found = depth > 0 && depth + 2 > found.key().steps().size() ? inherited : found;
    }
    return found.located(String.valueOf(e.getMessage()));
  }

  private static YamlValue deepest(YamlValue from, List<String> steps) {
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
