package dev.lastcall.examples;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lastcall.engine.runtime.NeedsContainers;
import dev.lastcall.junit.Lastcall;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Each example's two scenario files: the broken one fails for its cause, and the fixed passes. */
class ExamplesIT {
  @RegisterExtension static Lastcall lastcall = Lastcall.create();

  @Test
  void springBootDropsItsQueueWhenItAwaitsWithNoPeriod() {
    Observed run = run("spring-boot", "broken");

    run.failsOnly("no-lost-tasks", "bounded-admission", "pool-terminated");
    run.losesOnlyAtExit("task-", "did not wait for the pool");
    assertThat(run.lost("still queued")).isGreaterThan(run.lost() / 2);
    assertThat(run.message("no-lost-tasks")).contains("await-termination-period");
    assertThat(run.message("bounded-admission")).contains("\"task-\" has an unbounded queue");
  }

  @Test
  void springBootPassesWithABoundedPoolAndAPeriod() {
    shedsAndPasses(run("spring-boot", "fixed"));
  }

  @Test
  void dropwizardQueuesMoreThanItWaitsFor() {
    Observed run = run("dropwizard", "broken");

    run.failsOnly("no-lost-tasks", "bounded-admission", "pool-terminated");
    run.losesOnlyAtExit("export-", "it gave up on the pool");
    assertThat(run.lost("still queued")).isGreaterThan(run.lost() / 2);
    assertThat(run.message("bounded-admission")).contains("\"export-\" has an unbounded queue");
  }

  @Test
  void dropwizardPassesWithABoundedQueueAndItsTokenStaysOutOfTheReports() throws IOException {
    Observed run = run("dropwizard", "fixed");

    shedsAndPasses(run);
    try (Stream<Path> files = Files.list(run.run().folder())) {
      for (Path file : files.toList()) {
        assertThat(Files.readString(file, ISO_8859_1))
            .as("%s", file)
            .doesNotContain(System.getenv("EXPORTS_TOKEN"));
      }
    }
  }

  @Test
  @NeedsContainers
  void nodeIsConvictedOnOutsideEvidenceAlone() {
    Observed run = run("node", "broken");

    run.failsOnly("no-lost-tasks", "bounded-admission", "exit-in-grace");
    assertThat(run.killed()).isTrue();
    assertThat(run.message("bounded-admission")).startsWith("at least ");
    assertThat(run.lost("when the target was killed", "the cause is not known"))
        .isEqualTo(run.lost());
  }

  @Test
  @NeedsContainers
  void nodePassesWithAQueueLimit() {
    Observed run = run("node", "fixed");

    shedsAndPasses(run);
    assertThat(run.message("bounded-admission")).startsWith("seen from outside");
  }

  private static void shedsAndPasses(Observed run) {
    run.failsOnly();
    assertThat(run.rejected()).isPositive();
  }

  private static Observed run(String example, String configuration) {
    Path file = Path.of(example, "scenarios", configuration + ".yaml");
    return new Observed(lastcall.run(Lastcall.read(file)));
  }
}
