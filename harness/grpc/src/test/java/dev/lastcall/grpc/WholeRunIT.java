package dev.lastcall.grpc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lastcall.engine.run.Progress;
import dev.lastcall.engine.run.RunResult;
import dev.lastcall.engine.run.Runner;
import dev.lastcall.engine.runtime.NeedsContainers;
import dev.lastcall.engine.runtime.Runtimes;
import dev.lastcall.engine.runtime.ServiceRuntime;
import dev.lastcall.files.read.ScenarioReader;
import dev.lastcall.history.Micros;
import dev.lastcall.verdict.Finding;
import dev.lastcall.verdict.Judgement;
import dev.lastcall.verdict.Verdict;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.zip.ZipEntry;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Scenario files, run and judged, on a grpc-java server that stops in several ways. */
@Tag("examples")
class WholeRunIT {
  private static final String SCENARIO =
      """
      target:
        jar: shop.jar
        args: [%s]
        env: {HOST: '${host}', PORT: '${port}'}
        %s
      submit: {grpc: {method: shop.Orders/%s, message: '{"id": "${id}", "count": %s}'}}
      outcomes: %s
      load: [{rate: 50/s, for: 2s}]
      stop: {at: 1s, grace: 10s%s}
      """;
  private static final String SHIPPED = "{response: {contains: shipped}}";

  @TempDir Path folder;

  @Test
  void aServerThatWaitsPassesWithDefaults() throws Exception {
    assertPasses(run("process", "waits", "", "Place", 0, "response", ""));
  }

  @Test
  @NeedsContainers
  void soItDoesInAContainerWithStreamsAndASecondLife() throws Exception {
    RunResult result =
        run("container", "waits", "ready: grpc", "Watch", 3, SHIPPED, ", restart: true");

    assertPasses(result);
    assertThat(result.history().lives()).hasSize(2).noneMatch(life -> life.ready() == Micros.NEVER);
  }

  @ParameterizedTest
  @ValueSource(strings = {"cuts", "exits"})
  void aServerThatDoesNotWaitFails(String stop) throws Exception {
    Finding finding =
        run("process", stop, "", "Place", 0, "response", "")
            .judgement()
            .finding("explicit-answers");

    assertThat(finding.verdict()).isEqualTo(Verdict.FAIL);
    assertThat(finding.toString()).contains("cut off after the target had taken them");
  }

  @Test
  void aServerThatEndsItsStreamsEarlyLosesThem() throws Exception {
    Judgement judgement = run("process", "ends", "", "Watch", 3, SHIPPED, "").judgement();

    assertThat(judgement.finding("no-lost-tasks").verdict()).isEqualTo(Verdict.FAIL);
  }

  private static void assertPasses(RunResult result) {
    assertThat(result.judgement().verdict())
        .as(result.judgement().toString())
        .isEqualTo(Verdict.PASS);
  }

  private RunResult run(String runtime, Object... gaps) throws Exception {
    buildTarget();
    Path file = Files.writeString(folder.resolve("shop.yaml"), SCENARIO.formatted(gaps));
    try (ServiceRuntime opened = Runtimes.open(runtime)) {
      return new Runner(opened, Progress.SILENT)
          .run(ScenarioReader.read(file), folder.resolve("out"));
    }
  }

  private void buildTarget() throws IOException {
    List<String> libraries = new ArrayList<>();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      Path library = Path.of(entry);
      if (entry.matches(".*[/\\\\](io.grpc|io.perfmark|com.google)[/\\\\].*\\.jar")) {
        libraries.add(
            Files.copy(library, folder.resolve(library.getFileName())).getFileName().toString());
      }
    }
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().putValue("Manifest-Version", "1.0");
    manifest.getMainAttributes().putValue("Main-Class", Shop.class.getName());
    manifest.getMainAttributes().putValue("Class-Path", String.join(" ", libraries));
    String file = Shop.class.getName().replace('.', '/') + ".class";
    try (var jar =
            new JarOutputStream(Files.newOutputStream(folder.resolve("shop.jar")), manifest);
        InputStream code = Shop.class.getResourceAsStream("/" + file)) {
      jar.putNextEntry(new ZipEntry(file));
      code.transferTo(jar);
    }
  }
}
