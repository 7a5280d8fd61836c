package dev.lastcall.cli;

import dev.lastcall.engine.load.TransportKind;
import dev.lastcall.files.read.ScenarioFiles;
import dev.lastcall.files.read.ScenarioReader;
import dev.lastcall.scenario.ComposeProject;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Stop;
import dev.lastcall.scenario.Words;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "validate", description = "Checks scenario files without starting anything.")
final class ValidateCommand extends Subcommand {

  @Parameters(
      arity = "1..*",
      paramLabel = "FILE_OR_FOLDER",
      description = "Scenarios, or folders of them.")
  private List<Path> paths;

  @Override
  public Integer call() {
    int exit = ExitCode.PASS;
    for (Path file : ScenarioFiles.find(paths)) {
      try {
        Scenario scenario = ScenarioReader.read(file, variable -> System.getenv(variable) != null);
        scenario.workloads().forEach(it -> TransportKind.of(it.submit()).require(it));
        out().println("OK " + file + ": " + summary(scenario));
        scenario
            .target()
            .compose()
            .map(ComposeProject::leftOut)
            .orElse(List.of())
            .forEach(setting -> out().println("  not applied: " + setting));
      } catch (SetupException e) {
        err().println(e.getMessage());
        exit = ExitCode.BAD_SETUP;
      }
    }
    return exit;
  }

  /** Enough of what was read to notice a file that says something else than was meant. */
  private static String summary(Scenario scenario) {
    String load = Words.count(scenario.tasks(), "task") + " in " + Words.time(scenario.length());
    String replicas =
        scenario.replicated() ? " to " + Words.count(scenario.replicas(), "replica") : "";
    return String.join(
        ", ",
        load + replicas,
        Words.count(scenario.faults().size(), "fault"),
        stop(scenario.stop()));
  }

  private static String stop(@Nullable Stop stop) {
    if (stop == null) {
      return "no stop";
    }
    return (stop.rollout() == null ? "stop" : "rollout")
        + (stop.aim() != null
            ? " while a task is held at " + stop.aim().step().spelled()
            : stop.at() == null ? " when saturated" : " at " + Words.time(stop.at()))
        + " with a grace of "
        + Words.time(stop.grace());
  }
}
