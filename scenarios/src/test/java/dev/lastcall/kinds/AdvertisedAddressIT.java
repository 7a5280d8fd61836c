package dev.lastcall.kinds;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lastcall.engine.runtime.NeedsContainers;
import dev.lastcall.engine.runtime.Settings;
import dev.lastcall.history.AppliedFault;
import dev.lastcall.history.History;
import dev.lastcall.history.Outcome;
import dev.lastcall.junit.Lastcall;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.State;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** A server that hands out its own address must not lead the target round a fault. */
@NeedsContainers
@Tag("examples")
class AdvertisedAddressIT {
  @RegisterExtension static final Lastcall LASTCALL = Lastcall.on("container");

  private static final Path SCENARIO = Path.of("kinds/announcing/broker.yaml");

  @TempDir Path folder;

  private Scenario scenario(String advertised) throws IOException {
    String text =
        Files.readString(SCENARIO)
            .replace(
                "${env:LASTCALL_IMAGE_NODE}", Settings.get("image.node").orElse("node:22-slim"))
            .replace("ADVERTISED: '${broker.url}'", "ADVERTISED: '" + advertised + "'");
    return Lastcall.read(Files.writeString(folder.resolve("broker.yaml"), text));
  }

  @Test
  void aDownBitesWhenItAdvertisesItsPlaceholder() throws IOException {
    History history = LASTCALL.run(scenario("${broker.url}")).history();

    assertThat(history.faults()).singleElement().matches(AppliedFault::touched);
    assertThat(history.outcomes())
        .extracting(Outcome::state)
        .contains(State.FAILED, State.COMPLETED);
  }

  @Test
  void anAddressPastTheProxyIsNotReachedAndTheErrorSaysWhatToSet() throws IOException {
    Scenario scenario = scenario("");

    assertThatThrownBy(() -> LASTCALL.run(scenario))
        .isInstanceOf(SetupException.class)
        .hasMessageContainingAll(
            "\"failed\"", "\"broker\" has a network fault", "${broker.host}:${broker.port}");
  }

  @Test
  void withNoFaultItsPlaceholderIsItsOwnAddress() throws IOException {
    History history = LASTCALL.verify(scenario("${broker.url}").withFaults(List.of())).history();

    assertThat(history.outcomes()).extracting(Outcome::state).containsOnly(State.COMPLETED);
  }
}
