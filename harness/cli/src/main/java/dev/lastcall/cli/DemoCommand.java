package dev.lastcall.cli;

import static java.util.Objects.requireNonNull;

import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.SetupException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
    name = "demo",
    description =
        "Floods the reference service, signals it while it is saturated, and judges the result.")
final class DemoCommand implements Callable<Integer> {
  @Mixin private RunOptions options = new RunOptions();
  @Spec private @Nullable CommandSpec spec;

  @Override
  public Integer call() {
    String home = System.getProperty("lastcall.home");
    if (home == null) {
      throw new SetupException(
          "The demo is part of the distribution: start it with the lastcall script.");
    }
    CommandLine command = requireNonNull(spec).commandLine();
    Scenario demo = options.scenario(Path.of(home, "demo", "sigterm-while-saturated.yaml"));
    return Suite.run(List.of(demo), options, command.getOut(), command.getErr());
  }
}
