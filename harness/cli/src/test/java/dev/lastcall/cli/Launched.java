package dev.lastcall.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The packaged command, started as a user would start it. Closing it ends it. */
final class Launched implements AutoCloseable {
  static final Path HOME = Path.of("target", "lastcall").toAbsolutePath();

  /** A build that runs in the background ignores SIGINT, and its children would inherit that. */
  private static final String HEAR_CTRL_C = "$SIG{INT} = 'DEFAULT'; exec {$ARGV[0]} @ARGV";

  private final Process process;
  private final Path output;

  Launched(Path home, Path in, Map<String, String> env, String... args) throws IOException {
    output = Files.createTempFile(in, "output", ".txt");
    ProcessBuilder builder =
        new ProcessBuilder(
                Stream.concat(
                        Stream.of(
                            "perl", "-e", HEAR_CTRL_C, home.resolve("bin/lastcall").toString()),
                        Stream.of(args))
                    .toList())
            .directory(in.toFile())
            .redirectErrorStream(true)
            .redirectOutput(output.toFile());
    builder.environment().putAll(env);
    process = builder.start();
  }

  static Launched in(Path folder, String... args) throws IOException {
    return new Launched(HOME, folder, Map.of(), args);
  }

  /** The demo's scenario, copied to a folder with some of its text replaced. */
  static String demoWith(Path home, Path folder, String... replacements) throws IOException {
    Path demo = home.resolve("demo");
    String text = Files.readString(demo.resolve("sigterm-while-saturated.yaml"));
    for (String file : List.of("thumbnails.jar", "schema.sql", "stubs/")) {
      text = text.replace(": " + file, ": '" + demo.resolve(file) + "'");
    }
    for (int i = 0; i < replacements.length; i += 2) {
      assertThat(text).containsPattern(replacements[i]);
      text = text.replaceFirst(replacements[i], replacements[i + 1]);
    }
    Files.writeString(folder.resolve("mine.yaml"), text);
    return "mine.yaml";
  }

  String output() throws IOException {
    return Files.readString(output);
  }

  void awaitOutput(String regex) {
    await()
        .pollInterval(Duration.ofMillis(20))
        .atMost(Duration.ofMinutes(3))
        .until(() -> Pattern.compile(regex).matcher(output()).find() || !process.isAlive());
  }

  /** Waits for the end, asserts the exit code, and returns all that was printed. */
  String exits(int code) throws IOException, InterruptedException {
    assertThat(process.waitFor(3, TimeUnit.MINUTES)).as(output()).isTrue();
    assertThat(process.exitValue()).as(output()).isEqualTo(code);
    assertThat(output()).doesNotContain("\tat ");
    return output();
  }

  List<ProcessHandle> descendants() {
    return process.descendants().toList();
  }

  void signal(String name) throws IOException, InterruptedException {
    assertThat(
            new ProcessBuilder("sh", "-c", "kill -s " + name + " " + process.pid())
                .start()
                .waitFor())
        .isZero();
  }

  @Override
  public void close() {
    process.destroyForcibly();
  }
}
