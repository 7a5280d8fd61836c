package dev.lastcall.cli;

import dev.lastcall.engine.run.Progress;
import dev.lastcall.engine.run.RunFolders;
import dev.lastcall.engine.runtime.Runtimes;
import dev.lastcall.engine.runtime.ServiceRuntime;
import dev.lastcall.engine.runtime.Settings;
import dev.lastcall.files.read.ScenarioFiles;
import dev.lastcall.files.read.ScenarioReader;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.Target;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** A command that runs scenarios, with the options that all of them have. */
abstract class RunningCommand extends Subcommand {
  @Option(
      names = "--runtime",
      paramLabel = "auto|container|process",
      description = "Where things run. Default: containers if an engine answers, else processes.")
  private String runtime = Settings.get("runtime").orElse("auto");

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description =
          "Where runs are saved. Default: a new folder in lastcall-runs, or with Gradle in"
              + " build/lastcall.")
  private @Nullable Path folder;

  @Option(
      names = "--env",
      paramLabel = "NAME=VALUE",
      description = "Sets a variable of the target's, over target.env.")
  private Map<String, String> env = new LinkedHashMap<>();

  /**
   * Reads every scenario, with the options applied, so that a bad one stops all before any starts.
   */
  List<Scenario> scenarios(List<Path> filesOrFolders) {
    List<Scenario> scenarios =
        ScenarioFiles.find(filesOrFolders).stream().map(this::scenario).toList();
    RunFolders.requireDistinct(scenarios);
    return scenarios;
  }

  Scenario scenario(Path file) {
    Scenario scenario = ScenarioReader.read(file, name -> System.getenv(name) != null);
    Map<String, String> all = new LinkedHashMap<>(scenario.target().env());
    all.putAll(env);
    return scenario.withTarget(scenario.target().with(Target::env, all));
  }

  ServiceRuntime openRuntime() {
    return Runtimes.open(runtime);
  }

  /** The folder for this call's runs; the same one each time. */
  Path folder() {
    if (folder == null) {
      folder =
          Settings.get("out")
              .map(Path::of)
              .orElseGet(() -> RunFolders.byDefault(Path.of("lastcall-runs")));
    }
    return folder;
  }

  /** Live progress, on standard error. */
  Progress progress() {
    return new TerminalProgress(err(), CommandLine.Help.Ansi.AUTO.enabled());
  }
}
