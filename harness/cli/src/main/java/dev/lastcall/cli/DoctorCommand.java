package dev.lastcall.cli;

import static java.util.Objects.requireNonNull;

import dev.lastcall.engine.run.Version;
import dev.lastcall.engine.runtime.RuntimeProvider;
import dev.lastcall.engine.runtime.Runtimes;
import dev.lastcall.engine.runtime.ServiceRuntime;
import dev.lastcall.engine.runtime.Settings;
import dev.lastcall.scenario.Words;
import java.io.PrintWriter;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(name = "doctor", description = "Checks what this machine can run.")
final class DoctorCommand implements Callable<Integer> {
  @Spec private @Nullable CommandSpec spec;

  @Override
  public Integer call() {
    PrintWriter out = requireNonNull(spec).commandLine().getOut();
    out.println(
        "Lastcall %s on Java %s, %s, %s"
            .formatted(
                Version.current(),
                Runtime.version(),
                System.getProperty("os.name"),
                Words.count(Runtime.getRuntime().availableProcessors(), "processor")));
    for (RuntimeProvider provider : Runtimes.providers()) {
      out.println();
      out.println(
          provider.name()
              + " runtime: "
              + provider.unavailable().map(why -> "not usable: " + why).orElse("usable"));
      provider.diagnose().forEach(line -> out.println("  " + line));
    }
    out.println();
    try (ServiceRuntime chosen = Runtimes.open(Settings.get("runtime").orElse("auto"))) {
      out.println("Scenarios will run on the " + chosen.name() + " runtime.");
    }
    return ExitCode.PASS;
  }
}
