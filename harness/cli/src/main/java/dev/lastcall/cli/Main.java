package dev.lastcall.cli;

import dev.lastcall.engine.run.ExitHold;
import dev.lastcall.engine.run.RunInterrupted;
import dev.lastcall.engine.run.Version;
import dev.lastcall.scenario.SetupException;
import java.io.PrintWriter;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/** The {@code lastcall} command. */
@Command(
    name = "lastcall",
    description = "Proves how a service behaves under overload and shutdown.",
    mixinStandardHelpOptions = true,
    versionProvider = Main.VersionLine.class,
    scope = ScopeType.INHERIT,
    exitCodeOnInvalidInput = ExitCode.BAD_SETUP,
    subcommands = {
      DemoCommand.class,
      RunCommand.class,
      InitCommand.class,
      ValidateCommand.class,
      CheckCommand.class,
      CertifyCommand.class,
      DoctorCommand.class,
      TraceCommand.class,
      IncidentCommand.class,
      LimitCommand.class,
      ShrinkCommand.class,
    },
    footer =
        "%nExit codes: 0 pass, 1 fail, 2 inconclusive, 3 bad usage, scenario or set-up, 130"
            + " interrupted.")
public final class Main {
  private Main() {}

  @SuppressWarnings("try")
  public static void main(String[] args) {
    int code;
    try (ExitHold hold = ExitHold.take()) {
      code = commandLine().execute(args);
    } catch (OutOfMemoryError e) {
      System.err.println(
          "Lastcall ran out of memory. Give it more, as in LASTCALL_JAVA_OPTS=-Xmx2g.");
      code = ExitCode.BAD_SETUP;
    }
    if (!ExitHold.requested()) {
      System.exit(code);
    }
  }

  static CommandLine commandLine() {
    return new CommandLine(new Main())
        .setExpandAtFiles(false)
        .setExecutionExceptionHandler((e, command, parsed) -> report(e, command.getErr()));
  }

  private static int report(Exception e, PrintWriter err) {
    if (e instanceof SetupException || e instanceof RunInterrupted) {
      err.println(e.getMessage());
    } else {
      err.println("Lastcall itself failed. Please report this:");
      e.printStackTrace(err);
    }
    err.flush();
    return e instanceof RunInterrupted ? ExitCode.INTERRUPTED : ExitCode.BAD_SETUP;
  }

  static final class VersionLine implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"lastcall " + Version.current()};
    }
  }
}
