package dev.lastcall.cli;

import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Stop;
import dev.lastcall.scenario.Units;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "run", description = "Runs scenarios and judges them.")
final class RunCommand extends RunningCommand {
  @Parameters(
      paramLabel = "FILE_OR_FOLDER",
      arity = "1..*",
      description = "Scenario files, or folders of them.")
  private List<Path> paths = new ArrayList<>();

  @Option(
      names = "--stop-at",
      paramLabel = "TIME",
      description = "Moves the stop, as one run of a certification did.")
  private @Nullable String stopAt;

  @Override
  public Integer call() {
    return Suite.run(scenarios(paths).stream().map(this::moveStop).toList(), this);
  }

  private Scenario moveStop(Scenario scenario) {
    if (stopAt == null) {
      return scenario;
    }
    Stop stop = scenario.stop();
    if (stop == null) {
      throw new SetupException(
          "--stop-at: the scenario " + scenario.name() + " has no stop to move.");
    }
    return scenario.withStop(stop.withAt(Units.time(stopAt)));
  }
}
