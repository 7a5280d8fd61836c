package dev.lastcall.runtime.container;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.github.dockerjava.api.command.InspectContainerResponse;
import dev.lastcall.engine.runtime.Doomed;
import dev.lastcall.engine.runtime.NeedsContainers;
import dev.lastcall.engine.runtime.Runtimes;
import dev.lastcall.engine.runtime.ServiceRuntime;
import dev.lastcall.engine.runtime.Show;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@NeedsContainers
@EnabledOnOs(OS.LINUX)
class CleanUpIT {
  @TempDir Path folder;

  @Test
  void ctrlCLeavesTheEvidenceUntilTheHarnessClosesAndThenNothing() throws Exception {
    try (Doomed harness = start()) {
      long pid = harness.jvm().pid();
      List<String> volumes =
          LocalImages.containers(pid).stream()
              .flatMap(container -> container.getMounts().stream())
              .map(InspectContainerResponse.Mount::getName)
              .toList();
      assertThat(volumes).isNotEmpty();

      assertThat(harness.signalGroup("INT")).isEqualTo(130);
      assertThat(harness.said()).endsWith("evidence: here, true, life, args []\n");
      assertThat(LocalImages.belongings(pid)).isEmpty();
      assertThat(volumes)
          .allMatch(
              volume ->
                  ContainerProvider.engine()
                      .find("inspect", docker -> docker.inspectVolumeCmd(volume).exec())
                      .isEmpty());
    }
  }

  @Test
  void aKilledHarnessesThingsAreRemovedWithNoFurtherRun() throws Exception {
    try (Doomed harness = start()) {
      long pid = harness.jvm().pid();
      assertThat(LocalImages.belongings(pid)).isNotEmpty();

      assertThat(harness.signalGroup("KILL")).isEqualTo(137);

      await()
          .atMost(Show.PATIENCE)
          .untilAsserted(() -> assertThat(LocalImages.belongings(pid)).isEmpty());
    }
  }

  @Test
  void theNextRunRemovesAKilledHarnessesThingsButNotALiveOnes() throws Exception {
    try (Doomed harness = start()) {
      long pid = harness.jvm().pid();
      Leftovers.sweep(ContainerProvider.engine(), Owner.self()::outlived);
      assertThat(LocalImages.belongings(pid))
          .containsExactlyInAnyOrder("containers", "network", "image");
      assertThat(LocalImages.containers(pid))
          .hasSize(2)
          .allMatch(container -> container.getState().getRunning());

      ProcessHandle sweeper = harness.jvm().children().findFirst().orElseThrow();
      sweeper.destroyForcibly();
      sweeper.onExit().join();

      assertThat(harness.signalGroup("KILL")).isEqualTo(137);
      assertThatThrownBy(
              () -> {
                try (ServiceRuntime next = Runtimes.open("container")) {
                  next.stage().toxiproxy();
                  throw new IllegalStateException("in mid-run");
                }
              })
          .hasMessage("in mid-run");
      assertThat(LocalImages.belongings(ProcessHandle.current().pid())).isEmpty();
      // Another build's sweep may have come first and still be at work.
      await()
          .atMost(Show.PATIENCE)
          .untilAsserted(() -> assertThat(LocalImages.belongings(pid)).isEmpty());
    }
  }

  private Doomed start() throws IOException {
    return Doomed.start(
        "container", LocalImages.dockerfile(folder, "ARG JAVA_IMAGE\nFROM $JAVA_IMAGE"), "");
  }
}
