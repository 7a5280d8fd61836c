package dev.lastcall.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lastcall.engine.runtime.NeedsContainers;
import dev.lastcall.junit.Lastcall;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The Spring Kafka example, which has no port. */
@NeedsContainers
class SpringKafkaIT {
  @RegisterExtension static Lastcall lastcall = Lastcall.create();

  @Test
  void anAsyncListenerCommitsWhatItHasNotDone() {
    Observed run = run("broken");

    run.failsOnly("no-lost-tasks", "exit-in-grace");
    assertThat(run.lost("had their offset committed", "on pool \"task-\""))
        .as("%s", run)
        .isEqualTo(run.lost());
    assertThat(run.lost("still queued")).isGreaterThan(run.lost() / 2);
  }

  @Test
  void aListenerThatDoesTheWorkLeavesItsBacklogToTheNextOne() {
    Observed run = run("fixed");

    run.failsOnly();
    assertThat(run.run().history().lives()).hasSize(2);
  }

  private static Observed run(String configuration) {
    Path file = Path.of("spring-kafka", "scenarios", configuration + ".yaml");
    return new Observed(lastcall.run(Lastcall.read(file)));
  }
}
