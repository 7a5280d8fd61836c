package dev.lastcall.runtime.container;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.github.dockerjava.api.command.InspectContainerResponse;
import dev.lastcall.engine.proxy.ToxiproxySpec;
import dev.lastcall.engine.runtime.Doomed;
import dev.lastcall.engine.runtime.NeedsContainers;
import dev.lastcall.engine.runtime.Reach;
import dev.lastcall.engine.runtime.Runtimes;
import dev.lastcall.engine.runtime.ServiceRuntime;
import dev.lastcall.engine.runtime.Show;
import dev.lastcall.engine.runtime.TargetProcess;
import dev.lastcall.engine.runtime.Waiting;
import dev.lastcall.scenario.Artifact;
import dev.lastcall.scenario.Target;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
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
                      .find(
                          "inspect",
                          ContainerProvider.engine().docker().inspectVolumeCmd(volume)::exec)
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
                  next.stage().lease(new ToxiproxySpec(), Reach.DIRECT);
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

  @Test
  void replicasHaveTheirOwnImageVolumesAndASweepLeavesNone() throws IOException {
    Path dockerfile =
        LocalImages.dockerfile(folder, "ARG JAVA_IMAGE\nFROM $JAVA_IMAGE\nVOLUME /data");
    Target target = Show.target(new Artifact.Dockerfile(dockerfile));
    DockerEngine engine = ContainerProvider.engine();
    try (ServiceRuntime runtime = Runtimes.open("container")) {
      TargetProcess first = Show.open(runtime.stage(), target).process();
      Show second = Show.start(first.replica(target, false), List.of(), Map.of(), Map.of()).ready();
      assertThat(first.exec(List.of("sh", "-c", ": > /data/own"), Show.PATIENCE)).hasValue(0);
      assertThat(second.read("/data/own", 0)).isEmpty();
      assertThat(second.read(first.site().work() + "/lives", 0)).contains("life\nlife\n");
      List<InspectContainerResponse> containers =
          LocalImages.containers(ProcessHandle.current().pid());
      List<String> volumes =
          containers.stream()
              .flatMap(container -> container.getMounts().stream())
              .map(InspectContainerResponse.Mount::getName)
              .distinct()
              .toList();

      // After a kill they go in any order. The oldest first is the worst, as it made the volume.
      containers.stream()
          .sorted(Comparator.comparing(InspectContainerResponse::getCreated))
          .forEach(it -> new ContainerCalls(engine, it.getId(), "a replica").remove());
      assertThat(volumes)
          .hasSize(3)
          .allMatch(
              it -> engine.find("inspect", engine.docker().inspectVolumeCmd(it)::exec).isEmpty());
    }
  }

  @Test
  void aContainerWhoseCreationWasAbandonedIsRemoved() {
    DockerEngine engine = ContainerProvider.engine();
    String image = Images.obtain(engine, LocalImages.redis()).getId();
    ManagedContainer container = new ManagedContainer(engine, Owner.self(), "a slow one");
    Thread caller = Thread.currentThread();
    CompletableFuture<Boolean> engineAnswers = new CompletableFuture<>();
    CompletableFuture<String> created = new CompletableFuture<>();

    assertThatThrownBy(
            () ->
                container.create(
                    "create it",
                    () -> {
                      caller.interrupt();
                      engineAnswers.join();
                      created.complete(
                          container
                              .claim(engine.docker().createContainerCmd(image))
                              .exec()
                              .getId());
                    }))
        .hasMessageContaining("interrupted");
    assertThat(Thread.interrupted()).isTrue();
    CompletableFuture<Boolean> removal =
        Waiting.inBackground("remove", Executors.callable(container::remove, true));
    assertThat(Waiting.within(Duration.ofMillis(200), removal)).isEmpty();
    engineAnswers.complete(true);
    removal.join();

    assertThatThrownBy(new ContainerCalls(engine, created.join(), "it")::inspect)
        .hasMessageFindingMatch("(?i)no such container");
    assertThatThrownBy(() -> container.create("create it again", () -> {}))
        .hasMessageContaining("was stopped");
  }

  @Test
  void aBuildThatIsInterruptedWhileItCopiesLeavesNoLayer() throws Exception {
    String mark = "MARK=" + UUID.randomUUID();
    Path dockerfile =
        LocalImages.dockerfile(
            folder,
            """
            ARG JAVA_IMAGE
            FROM $JAVA_IMAGE
            ENV %s
            COPY Dockerfile /1
            COPY Dockerfile /2
            COPY Dockerfile /3
            RUN sleep 60
            """
                .formatted(mark));
    try (ServiceRuntime runtime = Runtimes.open("container")) {
      var building = Executors.newSingleThreadExecutor();
      var unused =
          building.submit(
              () ->
                  runtime.stage().target(Show.target(new Artifact.Dockerfile(dockerfile)), false));
      await().atMost(Show.PATIENCE).until(() -> !LocalImages.layersWith(mark).isEmpty());
      building.shutdownNow();
    }

    assertThat(LocalImages.layersWith(mark)).isEmpty();
    // A step that the engine went on with would add its layer a moment later.
    await().during(Duration.ofSeconds(1)).until(() -> LocalImages.layersWith(mark).isEmpty());
  }

  private Doomed start() throws IOException {
    return Doomed.start(
        "container", LocalImages.dockerfile(folder, "ARG JAVA_IMAGE\nFROM $JAVA_IMAGE"), "");
  }
}
