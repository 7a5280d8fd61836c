package dev.lastcall.runtime.container;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.github.dockerjava.api.command.InspectContainerResponse;
import dev.lastcall.engine.runtime.NeedsContainers;
import dev.lastcall.engine.runtime.ServiceRuntime;
import dev.lastcall.engine.runtime.Show;
import dev.lastcall.scenario.Artifact;
import dev.lastcall.scenario.SetupException;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@NeedsContainers
class LostEngineIT {
  @TempDir Path folder;

  @Test
  @Timeout(120)
  void aSilentEngineIsAnErrorOfTheHarnessAndNeverAnExit() throws IOException {
    Engine real = ContainerProvider.engine();
    assumeTrue(real.host().startsWith("unix://"), "the relay speaks to a Unix socket");
    long pid = ProcessHandle.current().pid();
    Set<String> networks = new HashSet<>();
    try (Relay relay =
        new Relay(folder.resolve("relay"), Path.of(URI.create(real.host()).getPath()))) {
      ServiceRuntime runtime =
          new ContainerRuntime(
              new Engine("the relay", Discovery.client(relay.host()), Duration.ofSeconds(2)));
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
      for (InspectContainerResponse container : LocalImages.containers(pid)) {
        networks.add(container.getHostConfig().getNetworkMode());
        Box.remove(real, container.getId());
      }
      networks.forEach(network -> Bridge.remove(real, network));
    }
  }
}
