package dev.lastcall.engine.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lastcall.engine.dependency.postgres.PostgresSpec;
import dev.lastcall.engine.proxy.ToxiproxySpec;
import dev.lastcall.scenario.Artifact;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** A harness in a JVM and a process group of its own, for a test to interrupt or kill. */
public record Doomed(Process jvm, Path output) implements AutoCloseable {

  /** Returns once the harness runs the puppet, from a jar or a Dockerfile, and these servers. */
  public static Doomed start(String runtime, Path artifact, String servers) throws IOException {
    Path output = Files.createTempFile(artifact.getParent(), "harness", ".log");
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    List<String> command =
        new ArrayList<>(
            List.of(
                "env",
                "--default-signal",
                "setsid",
                java,
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path")));
    System.getProperties().stringPropertyNames().stream()
        .filter(key -> key.startsWith("lastcall."))
        .forEach(key -> command.add("-D" + key + "=" + System.getProperty(key)));
    command.addAll(List.of(Doomed.class.getName(), runtime, artifact.toString(), servers));
    Doomed harness =
        new Doomed(
            new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start(),
            output);
    await()
        .atMost(Duration.ofMinutes(10))
        .until(() -> !harness.jvm.isAlive() || harness.said().contains("running in "));
    assertThat(harness.jvm.isAlive()).as(harness.said()).isTrue();
    return harness;
  }

  /** Signals the whole process group, as a terminal does, and returns the exit code. */
  public int signalGroup(String signal) throws IOException, InterruptedException {
    assertThat(
            new ProcessBuilder("sh", "-c", "kill -s " + signal + " -- -" + jvm.pid())
                .start()
                .waitFor())
        .isZero();
    assertThat(jvm.waitFor(60, TimeUnit.SECONDS)).isTrue();
    return jvm.exitValue();
  }

  public String said() throws IOException {
    return Files.readString(output);
  }

  @Override
  public void close() {
    jvm.destroy();
  }

  public static void main(String[] args) throws Exception {
    ServiceRuntime runtime = Runtimes.open(args[0]);
    Stage stage = runtime.stage();
    Endpoint toxiproxy = stage.lease(new ToxiproxySpec(), Reach.DIRECT).address().outside();
    if (args[2].contains("postgres")) {
      stage.lease(new PostgresSpec(), Reach.DIRECT);
    }
    Path file = Path.of(args[1]);
    Show show =
        Show.open(
            stage,
            Show.target(
                args[1].endsWith(".jar") ? new Artifact.Jar(file) : new Artifact.Dockerfile(file)));
    show.ask("/spawn");
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () -> {
                  try (runtime;
                      stage) {
                    System.out.println(
                        "evidence: "
                            + show.ask("/")
                            + ", "
                            + Show.get(toxiproxy, "/version").contains("version")
                            + ", "
                            + show.read(show.process().site().work() + "/lives", 0)
                                .orElseThrow()
                                .strip()
                            + ", "
                            + show.log());
                  } catch (IOException e) {
                    throw new UncheckedIOException(e);
                  }
                }));
    System.out.println("running in " + show.process().site().work());
    // Ends with the test's JVM at the latest.
    System.in.readAllBytes();
    System.exit(1);
  }
}
