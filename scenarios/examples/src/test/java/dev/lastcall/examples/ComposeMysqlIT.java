package dev.lastcall.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lastcall.engine.runtime.NeedsCompose;
import dev.lastcall.engine.runtime.NeedsContainers;
import dev.lastcall.junit.Lastcall;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** One service and one Compose file, with Compose's default grace and with a longer one. */
@NeedsContainers
@NeedsCompose
class ComposeMysqlIT {
  @RegisterExtension static Lastcall lastcall = Lastcall.create();

  @Test
  void composeKillsTheServiceBeforeItsQueueHasDrained() {
    Observed run = run("broken");

    run.failsOnly("no-lost-tasks", "exit-in-grace");
    assertThat(run.killed()).isTrue();
    assertThat(run.run().history().plan().stop().grace()).isEqualTo(Duration.ofSeconds(10));
    run.losesOnlyAtExit("booking-", "when the target was killed");
    assertThat(run.lost("still queued")).isPositive();
  }

  @Test
  void aLongerGraceLetsItDrain() {
    Observed run = run("fixed");

    run.failsOnly();
    assertThat(run.rejected()).isPositive();
    assertThat(run.exited() - run.signalled()).isGreaterThan(10);
  }

  private static Observed run(String configuration) {
    Path file = Path.of("compose-mysql", "scenarios", configuration + ".yaml");
    return new Observed(lastcall.run(Lastcall.read(file)));
  }
}
