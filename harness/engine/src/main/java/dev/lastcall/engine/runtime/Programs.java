package dev.lastcall.engine.runtime;

import dev.lastcall.scenario.SetupException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** For runtimes: finds programs, and starts them out of the terminal's reach. */
public final class Programs {
  private static final String PERL_DETACH =
      "$SIG{$_} = 'DEFAULT' for qw(INT QUIT HUP); POSIX::setsid(); exec {$ARGV[0]} @ARGV; die $!";

  // Each execs the program in a new session. The first two also undo what `&` and nohup ignore.
  private static final Optional<List<String>> DETACH =
      Stream.of(
              List.of(
                  "env", "--default-signal", onPath("setsid").map(Path::toString).orElse("setsid")),
              List.of("perl", "-MPOSIX", "-e", PERL_DETACH),
              List.of("setsid"))
          .filter(Programs::works)
          .findFirst();

  private Programs() {}

  public static Optional<Path> onPath(String name) {
    return find(name, System.getenv(), Path.of(""));
  }

  /** The file that a shell with this environment would run in this folder. */
  public static Optional<Path> find(String name, Map<String, String> env, Path folder) {
    Stream<String> places =
        name.contains("/")
            ? Stream.of("")
            : Stream.of(env.getOrDefault("PATH", "").split(File.pathSeparator, -1));
    return places
        .map(place -> folder.resolve(place).resolve(name).toAbsolutePath())
        .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
        .findFirst();
  }

  public static boolean canDetach() {
    return DETACH.isPresent();
  }

  /**
   * Starts the builder's command as the leader of a new session, which Ctrl-C does not reach, on a
   * machine that {@linkplain #canDetach can}.
   */
  public static Process startDetached(ProcessBuilder builder) {
    List<String> command = builder.command();
    try {
      return builder
          .command(Stream.concat(DETACH.orElse(List.of()).stream(), command.stream()).toList())
          .start();
    } catch (IOException e) {
      throw new SetupException("Cannot start " + command.get(0) + ": " + e.getMessage(), e);
    }
  }

  private static boolean works(List<String> detach) {
    try {
      Process trial =
          new ProcessBuilder(Stream.concat(detach.stream(), Stream.of("true")).toList()).start();
      // Unlike waitFor, this cannot be interrupted into a wrong answer that would then be kept.
      return trial.onExit().join().exitValue() == 0;
    } catch (IOException e) {
      return false;
    }
  }
}
