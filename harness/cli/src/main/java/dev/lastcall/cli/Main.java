package dev.lastcall.cli;

import dev.lastcall.engine.run.ExitHold;
import dev.lastcall.engine.run.RunInterrupted;
import dev.lastcall.engine.run.Version;
import dev.lastcall.scenario.SetupException;
import java.io.PrintWriter;
import java.util.Objects;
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
      CompareCommand.class,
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

  public static void main(String[] args) {
    int code;
    try {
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
    CommandLine command = new CommandLine(new Main());
    // Gives all subcommands one writer, whose errors can then be asked for.
    command.setOut(command.getOut());
    return command.setExpandAtFiles(false).setExecutionStrategy(Main::execute);
  }

  /** A command that runs scenarios holds up a Ctrl-C until it has cleaned up and said so. */
  @SuppressWarnings("try")
  private static int execute(CommandLine.ParseResult parsed) {
    CommandLine.ParseResult command = parsed.subcommand();
    boolean runs = command != null && command.commandSpec().userObject() instanceof RunningCommand;
    try (ExitHold hold = runs ? ExitHold.take() : null) {
      try {
        return delivered(
            new CommandLine.RunLast().execute(parsed), parsed.commandSpec().commandLine());
      } catch (CommandLine.ExecutionException e) {
        return report(Objects.requireNonNullElse(e.getCause(), e), e.getCommandLine().getErr());
      }
    }
  }

  /** Both the writer and the stream below it swallow errors, and a cut result must not pass. */
  private static int delivered(int code, CommandLine command) {
    return command.getOut().checkError() || System.out.checkError()
        ? report(
            new SetupException(
                "Cannot write to standard output, so it is incomplete. Its disk may be full, or its"
                    + " reader may have gone."),
            command.getErr())
        : code;
  }

  private static int report(Throwable e, PrintWriter err) {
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
