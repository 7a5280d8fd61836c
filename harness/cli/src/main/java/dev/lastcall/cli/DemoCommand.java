package dev.lastcall.cli;

import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.SetupException;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;

@Command(
    name = "demo",
    description =
        "Floods the reference service, signals it while it is saturated, and judges the result.")
final class DemoCommand extends RunningCommand {

  @Override
  public Integer call() {
    String home = System.getProperty("lastcall.home");
    if (home == null) {
      throw new SetupException(
          "The demo is part of the distribution: start it with the lastcall script.");
    }
    Scenario demo = scenario(Path.of(home, "demo", "sigterm-while-saturated.yaml"));
    return Suite.run(List.of(demo), this);
  }
}
