package dev.lastcall.examples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lastcall.junit.Lastcall;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.Target;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The Quarkus example, in its default layout and with a JSON log. */
class QuarkusIT {
  @RegisterExtension static Lastcall lastcall = Lastcall.create();

  @Test
  void tasksThatOutliveTheBeansAreLost() {
    Observed run = new Observed(lastcall.run(read("broken")));

    run.failsOnly("no-lost-tasks");
    assertThat(run.lost("during shutdown", "the archive is closed"))
        .as("%s", run)
        .isEqualTo(run.lost());
  }

  @Test
  void waitingInAShutdownObserverPasses() {
    Observed run = new Observed(lastcall.run(read("fixed")));

    run.failsOnly();
    assertThat(run.rejected()).isPositive();
  }

  @Test
  void aFailedStartIsToldByItsRootCause() {
    Scenario fixed = read("fixed");
    Target target =
        fixed.target().withEnv("QUARKUS_HTTP_SSL_CERTIFICATE_KEY_STORE_FILE", "none.p12");

    assertThatThrownBy(() -> lastcall.run(fixed.withTarget(target)))
        .hasMessageContainingAll(
            "| Caused by: java.nio.file.NoSuchFileException: none.p12", "target.log")
        .hasMessageNotContaining("{\"");
  }

  private static Scenario read(String configuration) {
    return Lastcall.read(Path.of("quarkus", "scenarios", configuration + ".yaml"));
  }
}
