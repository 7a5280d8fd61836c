package dev.lastcall.runtime.container;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.lastcall.engine.runtime.NeedsContainers;
import dev.lastcall.engine.runtime.ServiceRuntime;
import dev.lastcall.engine.runtime.Show;
import dev.lastcall.scenario.Artifact;
import dev.lastcall.scenario.SetupException;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.testcontainers.dockerclient.TransportConfig;

@NeedsContainers
class LostEngineIT {
  @TempDir Path folder;

  @Test
  @Timeout(120)
  void aSilentEngineIsAnErrorOfTheHarnessAndNeverAnExit() throws IOException {
    DockerEngine real = ContainerProvider.engine();
    assumeTrue(real.host().startsWith("unix://"), "the relay speaks to a Unix socket");

    try (Relay relay =
        new Relay(folder.resolve("relay"), Path.of(URI.create(real.host()).getPath()))) {
      ServiceRuntime runtime =
          new ContainerRuntime(
              new DockerEngine(
                  "the relay",
                  real.portsAt(),
                  EngineDiscovery.client(relay.host(), TransportConfig.builder().build()),
                  Duration.ofSeconds(2)));
      Show show = Show.open(runtime.stage(), Show.target(new Artifact.Jar(Show.jar(folder))));

      relay.fallSilent();
      List<Runnable> calls =
          List.of(
              show::end,
              () -> show.process().signal("TERM"),
              () -> show.process().exec(List.of("true"), Show.PATIENCE),
              runtime::close);
      assertThat(calls)
          .allSatisfy(
              call ->
                  assertThatThrownBy(call::run)
                      .isInstanceOf(SetupException.class)
                      .hasMessageContaining("the relay stopped answering"));
    } finally {
      Leftovers.sweep(real, Owner.self().label()::equals);
    }
  }
}
