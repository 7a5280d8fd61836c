package dev.lastcall.runtime.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.lastcall.engine.runtime.Programs;
import dev.lastcall.engine.runtime.Waiting;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** A small shell script that cleans up when it is released, or when the harness dies. */
final class Guard {
  private static final Duration PATIENCE = Duration.ofSeconds(20);

  private final Process shell;

  /** The arguments are the script's parameters, and never part of its text. */
  Guard(String script, String... args) {
    List<String> command =
        new ArrayList<>(List.of("/bin/sh", "-c", text(script), "lastcall-guard"));
    command.addAll(List.of(args));
    shell =
        Programs.startDetached(
            new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.DISCARD));
  }

  synchronized void tell(String line) throws IOException {
    shell.getOutputStream().write((line + "\n").getBytes(UTF_8));
    shell.getOutputStream().flush();
  }

  /** Tells the script a line, and whether it answered with the exit code 0. */
  synchronized boolean obeys(String line) {
    try {
      tell(line);
      return "0".equals(shell.inputReader(UTF_8).readLine());
    } catch (IOException gone) {
      return false;
    }
  }

  /** Lets the script clean up, and waits for it. */
  void release() {
    try {
      shell.getOutputStream().close();
    } catch (IOException e) {
      // The script is gone already, so there is nothing to wait for.
      return;
    }
    Waiting.within(PATIENCE, shell.onExit());
  }

  private static String text(String script) {
    try (InputStream in = requireNonNull(Guard.class.getResourceAsStream(script))) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
