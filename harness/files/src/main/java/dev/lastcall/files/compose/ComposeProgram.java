package dev.lastcall.files.compose;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Words;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compose itself, which resolves a file's variables, overrides, includes and short forms. */
final class ComposeProgram {
  private static final Duration PATIENCE = Duration.ofMinutes(1);
  private static final List<List<String>> SPELLINGS =
      List.of(List.of("docker", "compose"), List.of("docker-compose"));

  private static @Nullable ComposeProgram installed;

  private final List<String> command;

  private record Output(int code, String text, String errors) {}

  private ComposeProgram(List<String> command) {
    this.command = command;
  }

  static synchronized ComposeProgram installed() {
    if (installed == null) {
      installed = firstOf(SPELLINGS);
    }
    return installed;
  }

  /** Version 1 cannot write JSON. */
  static ComposeProgram firstOf(List<List<String>> commands) {
    for (List<String> command : commands) {
      ComposeProgram program = new ComposeProgram(command);
      Output version = program.run(List.of("version", "--short"));
      if (version.code == 0 && !version.text.startsWith("1.")) {
        return program;
      }
    }
    throw new SetupException(
        "Reading a Compose file needs Docker Compose 2 or later, as `docker compose` or"
            + " `docker-compose` on the PATH. Install it, or give the target as an image or a"
            + " dockerfile.");
  }

  /** The resolved model. It needs no engine, and starts nothing. */
  JsonNode config(ComposeSources sources, List<String> profiles) {
    List<String> args = new ArrayList<>();
    sources.named().forEach(file -> args.add("--file=" + file));
    sources.envFiles().forEach(file -> args.add("--env-file=" + file));
    profiles.forEach(profile -> args.add("--profile=" + profile));
    args.addAll(List.of("config", "--format", "json"));
    Output output = run(args);
    String refusal = "Compose cannot read " + sources.title() + ": ";
    if (output.code != 0) {
      String errors = output.errors.replaceAll("(?m)^(time=\\S+ level=warning|WARN\\[).*\\R?", "");
      throw new SetupException(refusal + sources.withoutValues(errors.strip()));
    }
    try {
      return new ObjectMapper().readTree(output.text);
    } catch (JsonProcessingException e) {
      // The parser's message would quote the output, and so its secrets.
      throw new SetupException(refusal + "`config --format json` gave no JSON. Upgrade Compose.");
    }
  }

  private Output run(List<String> args) {
    Process process;
    try {
      process = new ProcessBuilder(Stream.concat(command.stream(), args.stream()).toList()).start();
      process.getOutputStream().close();
    } catch (IOException e) {
      return new Output(-1, "", String.valueOf(e.getMessage()));
    }
    CompletableFuture<String> text = read(process.getInputStream());
    CompletableFuture<String> errors = read(process.getErrorStream());
    try {
      if (!process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS)) {
        throw new SetupException("Compose did not answer in " + Words.time(PATIENCE) + ".");
      }
      return new Output(process.exitValue(), text.join(), errors.join());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new SetupException("Interrupted while Compose was reading its file.", e);
    } finally {
      process.destroyForcibly();
    }
  }

  /** Into memory, since a file would put the secrets on the disk. */
  private static CompletableFuture<String> read(InputStream stream) {
    return CompletableFuture.supplyAsync(
        () -> {
          try (stream) {
            return new String(stream.readAllBytes(), UTF_8);
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        },
        work -> new Thread(work, "lastcall-compose").start());
  }
}
