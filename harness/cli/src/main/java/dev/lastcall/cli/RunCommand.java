package dev.lastcall.cli;

import dev.lastcall.engine.certify.AimedRun;
import dev.lastcall.scenario.Aim;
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

  @Option(
      names = "--aim",
      paramLabel = "[WORKLOAD/]STEP",
      description =
          "Stops a calm load while a task is held at a step, such as submit or reply:db:2, as one"
              + " run of a certification did.")
  private @Nullable String aim;

  @Option(
      names = "--hold",
      paramLabel = "TIME",
      description = "With --aim, how long the task may be held once the stop has begun.")
  private @Nullable String hold;

  @Override
  public Integer call() {
    if (aim == null && hold != null) {
      throw new SetupException("--hold needs --aim.");
    }
    if (aim != null && stopAt != null) {
      throw new SetupException("--aim does not go with --stop-at. Choose one.");
    }
    return Suite.run(
        scenarios(paths).stream().map(this::moveStop).map(this::aimStop).toList(), this);
  }

  private Scenario aimStop(Scenario scenario) {
    if (aim == null) {
      return scenario;
    }
    Scenario calm = AimedRun.parse(aim).variant(scenario);
    return hold == null ? calm : Aim.limited(calm, Units.time(hold));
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
