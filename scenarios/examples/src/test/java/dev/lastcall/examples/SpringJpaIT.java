package dev.lastcall.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lastcall.junit.Lastcall;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class SpringJpaIT {
  private static final Path COMMAND =
      Path.of("../../harness/cli/target/lastcall/bin/lastcall").toAbsolutePath();

  @RegisterExtension static Lastcall lastcall = Lastcall.create();

  @Test
  void awaitingTerminationDrainsThePoolAfterTheDatabaseIsClosed() {
    Observed run = run("broken");

    run.failsOnly("no-lost-tasks");
    assertThat(run.lost("ran on pool \"task-\" during shutdown", "recorded nothing"))
        .as("%s", run)
        .isEqualTo(run.lost());
    assertThat(run.lost("Could not open JPA EntityManager")).isGreaterThan(run.lost() / 2);
  }

  @Test
  void withoutItEveryOrderIsInvoiced() {
    Observed run = run("fixed");

    run.failsOnly();
    assertThat(run.accepted()).isPositive();
  }

  @Test
  void initAndTenLinesOfTheGuideReachBothVerdicts(@TempDir Path project) throws Exception {
    Path target = Files.createDirectory(project.resolve("target"));
    Files.copy(Path.of("spring-jpa/target/orders.jar"), target.resolve("orders.jar"));
    Guide.OwnLines own = Guide.read().own();
    assertThat((own.outcomes() + own.step() + own.seed() + own.export()).lines())
        .hasSizeLessThanOrEqualTo(10);

    assertThat(shell(project, "lastcall init", 0).lines().skip(1)).as("its TODOs").hasSize(2);
    Path file = project.resolve("lastcall.yaml");
    Files.writeString(
        file,
        Files.readString(file)
            .replace("  log: 'done ${id}'\n", own.outcomes())
            .replace("  # " + own.step().strip(), own.step().stripTrailing()));
    Files.writeString(project.resolve("seed.sql"), own.seed());

    String run = own.export() + "lastcall run lastcall.yaml";
    assertThat(shell(project, run, 1))
        .contains("FAIL no-lost-tasks", "Could not open JPA EntityManager");
    shell(project, run + " --env SPRING_PROFILES_ACTIVE=fixed", 0);
  }

  private static Observed run(String configuration) {
    return new Observed(
        lastcall.run(Lastcall.read(Path.of("spring-jpa/scenarios", configuration + ".yaml"))));
  }

  private static String shell(Path folder, String script, int exit) throws Exception {
    ProcessBuilder builder = new ProcessBuilder("sh", "-c", script).directory(folder.toFile());
    builder
        .environment()
        .merge("PATH", COMMAND.getParent().toString(), (path, bin) -> bin + ":" + path);
    builder.environment().remove("LASTCALL_OUT");
    Process process = builder.redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as("%s", output).isEqualTo(exit);
    return output;
  }
}
