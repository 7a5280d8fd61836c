package dev.lastcall.cli;

import dev.lastcall.engine.run.Version;
import dev.lastcall.engine.runtime.RuntimeProvider;
import dev.lastcall.engine.runtime.Runtimes;
import dev.lastcall.engine.runtime.ServiceRuntime;
import dev.lastcall.engine.runtime.Settings;
import dev.lastcall.scenario.Words;
import java.io.PrintWriter;
import picocli.CommandLine.Command;

@Command(name = "doctor", description = "Checks what this machine can run.")
final class DoctorCommand extends Subcommand {

  @Override
  public Integer call() {
    PrintWriter out = out();
    out.println(
        "Lastcall %s on Java %s, %s, %s"
            .formatted(
                Version.current(),
                Runtime.version(),
                System.getProperty("os.name"),
                Words.count(Runtime.getRuntime().availableProcessors(), "processor")));
    for (RuntimeProvider provider : Runtimes.providers()) {
      out.println();
      String state = provider.unavailable().map(why -> "not usable: " + why).orElse("usable");
      out.println(provider.name() + " runtime: " + state);
      provider.diagnose().stream()
          .filter(line -> !state.endsWith(line))
          .forEach(line -> out.println("  " + line));
    }
    out.println();
    try (ServiceRuntime chosen = Runtimes.open(Settings.get("runtime").orElse("auto"))) {
      out.println("Scenarios will run on the " + chosen.name() + " runtime.");
    }
    return ExitCode.PASS;
  }
}
