package dev.lastcall.runs;

import static dev.lastcall.junit.Scenarios.at;
import static dev.lastcall.junit.Scenarios.burst;
import static dev.lastcall.junit.Scenarios.dockerfile;
import static dev.lastcall.junit.Scenarios.file;
import static dev.lastcall.junit.Scenarios.latency;
import static dev.lastcall.junit.Scenarios.post;
import static dev.lastcall.junit.Scenarios.promises;
import static dev.lastcall.junit.Scenarios.running;
import static dev.lastcall.junit.Scenarios.scenario;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.dockerjava.api.model.PortBinding;
import dev.lastcall.engine.run.RunResult;
import dev.lastcall.engine.runtime.NeedsContainers;
import dev.lastcall.engine.runtime.Settings;
import dev.lastcall.history.Task;
import dev.lastcall.junit.Lastcall;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.wait.strategy.Wait;

/** A locked-down image that calls a container which the test itself owns, stated in Java. */
@NeedsContainers
@Tag("examples")
class ContainersIT {
  @RegisterExtension static Lastcall lastcall = Lastcall.on("container");
  @TempDir Path folder;

  @Test
  void theProbeNeedsNoRootOrShellAndFaultsReachTheCallersContainer() throws IOException {
    Path dockerfile = new JobsScenario(folder).dockerfileWithNoShell();
    try (GenericContainer<?> own =
        new GenericContainer<>(
            Settings.get("image.toxiproxy").orElse("ghcr.io/shopify/toxiproxy:2.11.0"))) {
      own.withExposedPorts(8474)
          .withCreateContainerCmdModifier(
              create ->
                  create.getHostConfig().withPortBindings(PortBinding.parse("127.0.0.1::8474")))
          .waitingFor(Wait.forHttp("/version"))
          .start();
      RunResult run =
          lastcall.verify(
              scenario("locked-down")
                  .target(
                      dockerfile(dockerfile.toString())
                          .ready("/health")
                          .env("PORT", "${port}")
                          .env("HOST", "${host}")
                          .env("WORK", "${work}")
                          .env("CALL", "${own.url}/version?"))
                  .dependency("own", running(own, 8474))
                  .submit(post("/jobs").body("${id}"))
                  .outcomes(file("${work}/done.txt"))
                  .load(burst(6))
                  .fault("own", latency(ofMillis(600)))
                  .stop(at(ofSeconds(1)).grace(ofSeconds(20)))
                  .expect(promises().drain(ofSeconds(10))));
      assertThat(run.history().firstLife().probe().jobs())
          .filteredOn(job -> job.task() != Task.NONE)
          .hasSize(6)
          .allMatch(job -> job.ended() - job.started() >= 600_000);
      assertThat(own.isRunning()).isTrue();
    }
  }
}
