package dev.lastcall.runtime.container;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.dockerjava.api.command.InspectContainerResponse;
import com.github.dockerjava.api.model.HostConfig;
import com.github.dockerjava.api.model.LogConfig;
import dev.lastcall.engine.dependency.image.ImageKind;
import dev.lastcall.engine.dependency.image.ImageSpec;
import dev.lastcall.engine.dependency.postgres.PostgresSpec;
import dev.lastcall.engine.runtime.Address;
import dev.lastcall.engine.runtime.JavaImages;
import dev.lastcall.engine.runtime.Lease;
import dev.lastcall.engine.runtime.LogTail;
import dev.lastcall.engine.runtime.NeedsContainers;
import dev.lastcall.engine.runtime.Reach;
import dev.lastcall.engine.runtime.RuntimeContract;
import dev.lastcall.engine.runtime.Runtimes;
import dev.lastcall.engine.runtime.ServiceRuntime;
import dev.lastcall.engine.runtime.Show;
import dev.lastcall.engine.runtime.Stage;
import dev.lastcall.engine.runtime.TargetProcess;
import dev.lastcall.scenario.Artifact;
import dev.lastcall.scenario.Records;
import dev.lastcall.scenario.Rollout;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Stop;
import dev.lastcall.scenario.Target;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SimpleTimeZone;
import java.util.TimeZone;
import java.util.UUID;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@NeedsContainers
class ContainerRuntimeIT extends RuntimeContract {
  @Override
  protected String name() {
    return "container";
  }

  @Override
  protected String portsAt() {
    String host = Objects.toString(System.getenv("DOCKER_HOST"), "");
    return host.startsWith("tcp://") ? URI.create(host).getHost() : super.portsAt();
  }

  @Test
  void aJarIsProcessOneWithinItsLimits() {
    Show show =
        Show.start(
                stage.target(Show.target(jar, null, null, 96L << 20, 1.5), false),
                List.of(),
                Map.of("JAVA_TOOL_OPTIONS", "-Xmx1g"),
                Map.of())
            .ready();
    HostConfig host =
        LocalImages.containers(ProcessHandle.current().pid()).stream()
            .map(InspectContainerResponse::getHostConfig)
            .filter(config -> config.getMemory() > 0)
            .findFirst()
            .orElseThrow();

    assertThat(show.ask("/pid")).isEqualTo("1");
    assertThat(host.getNanoCPUs()).isEqualTo(1_500_000_000L);
    assertThat(host.getMemorySwap()).isEqualTo(host.getMemory());
    assertThat(host.getBinds()).as("bind mounts").noneMatch(bind -> bind.getPath().startsWith("/"));
    assertThat(host.getLogConfig().getType()).isEqualTo(LogConfig.LoggingType.NONE);
    assertThatThrownBy(() -> show.ask("/hog")).isInstanceOf(UncheckedIOException.class);
    assertThat(show.end().oomKilled()).isTrue();
    assertThat(show.end().code()).isEqualTo(137);
  }

  @Test
  void aRolloutToACommandIsRefused() {
    var to =
        new Rollout.Version(new Artifact.Command(List.of("serve"), Path.of("")), null, Map.of());
    Stop stop = Records.blank(Stop.class).with(Stop::rollout, new Rollout(to, null, null));

    assertThatThrownBy(
            () -> runtime.requireSupport(Show.scenario(Show.target(jar), Map.of()).withStop(stop)))
        .hasMessageContaining("stop.rollout.to: The container runtime cannot honour a command");
  }

  @Test
  void aHardenedImageRunsAsItAsks(@TempDir Path folder) throws IOException {
    Path dockerfile =
        LocalImages.dockerfile(
            folder,
            "FROM "
                + LocalImages.noShell()
                + "\n"
                + "ENV MINE=kept\n"
                + "EXPOSE 9000\n"
                + "STOPSIGNAL SIGINT\n"
                + "LABEL org.opencontainers.image.revision=abc1234");
    TargetProcess process = stage.target(Show.target(new Artifact.Dockerfile(dockerfile)), false);
    Show show =
        Show.start(process, List.of(), Map.of(), Map.of("tool", "sharp".getBytes(UTF_8))).ready();

    assertThat(process.site().port()).isEqualTo(9000);
    assertThat(process.commit().orElseThrow().id()).isEqualTo("abc1234");
    assertThat(process.site().baseEnvironment()).containsEntry("MINE", "kept");
    assertThat(show.ask("/file?/proc/self/status")).containsPattern("Uid:\\s+65532");
    assertThat(show.ask("/file?" + process.site().tools() + "/tool")).isEqualTo("sharp");
    assertThat(process.listeningPorts()).isEmpty();
    assertThat(show.stop(process.site().stopSignal()).code()).isEqualTo(130);
    assertThat(show.read(process.site().work() + "/lives", 0)).contains("life\n");
    assertThat(stage.target(Show.target(new Artifact.Image(process.digest())), false).digest())
        .isEqualTo(process.digest());
  }

  @Test
  void aCommandReplacesTheEntrypointAndDropsTheCmd(@TempDir Path folder) throws IOException {
    Path dockerfile = LocalImages.dockerfile(folder, "ARG JAVA_IMAGE\nFROM $JAVA_IMAGE");
    Files.writeString(dockerfile, "CMD [\"a\", \"b\"]\n", StandardOpenOption.APPEND);
    TargetProcess process = stage.target(Show.target(new Artifact.Dockerfile(dockerfile)), false);
    List<String> countsArguments = List.of("sh", "-c", "exit $((40 + $#))", "sh");

    process.start(
        new TargetProcess.Launch(
            countsArguments, List.of(), Map.of(), Map.of(), OutputStream.nullOutputStream()));

    assertThat(process.ended().join().code()).isEqualTo(40);
  }

  @Test
  void aFailedBuildShowsItsOutputAndLeavesOnlyItsBase(@TempDir Path folder) throws IOException {
    String mark = "MARK=" + UUID.randomUUID();
    Path dockerfile =
        LocalImages.dockerfile(
            folder,
            """
            ARG JAVA_IMAGE
            FROM $JAVA_IMAGE AS bare
            FROM bare AS early
            ENV %s
            FROM $JAVA_IMAGE
            COPY --from=early /etc/passwd /early
            RUN echo $((6 * 7)) reasons; exit 9
            """
                .formatted(mark));
    Target target = Show.target(new Artifact.Dockerfile(dockerfile));

    try (ServiceRuntime own = Runtimes.open(name())) {
      assertThatThrownBy(() -> own.stage().target(target, false))
          .isInstanceOf(SetupException.class)
          .hasMessageContainingAll("could not build", "42 reasons");
      assertThat(LocalImages.layersWith(mark)).isNotEmpty();
    }

    assertThat(LocalImages.layersWith(mark)).isEmpty();
    assertThat(Images.local(ContainerProvider.engine(), JavaImages.usual())).isPresent();
  }

  @Test
  void anyImageCanBeADependency() {
    Address redis = redis(7000, "--port", "7000");

    assertThat(Show.open(stage, Show.target(jar)).ask("/ping?" + redis.inside().url()))
        .isEqualTo("+PONG");
    assertThatThrownBy(() -> redis(6379, "--nonsense", "1"))
        .isInstanceOf(SetupException.class)
        .hasMessageContainingAll("exited with code 1", "nonsense");
  }

  private Address redis(int port, String... args) {
    var image = new ImageKind.Image(LocalImages.redis(), port, Map.of(), List.of(args));
    return stage.lease(new ImageSpec(image), Reach.DIRECT).address();
  }

  @Test
  void postgresSaysWhyItRefusesTheHarness() {
    Lease postgres = stage.lease(new PostgresSpec(), Reach.DIRECT);
    TimeZone usual = TimeZone.getDefault();
    TimeZone.setDefault(new SimpleTimeZone(0, "Asia/Nowhere"));
    try {
      assertThatThrownBy(() -> new PostgresSpec().answers(postgres))
          .hasMessageContainingAll("Asia/Nowhere", "-Duser.timezone=UTC");
    } finally {
      TimeZone.setDefault(usual);
    }
  }

  @Test
  void aCpuLimitAboveTheEnginesCoresIsLowered() {
    assertThat(Show.open(stage, Show.target(jar, null, null, null, 4096.0)).ask("/"))
        .isEqualTo("here");
  }

  @Test
  void aTargetThatCannotStartSaysWhy() {
    TargetProcess process =
        stage.target(Show.target(new Artifact.Image(LocalImages.redis())), false);
    var launch =
        new TargetProcess.Launch(
            List.of("no-such-program"), List.of(), Map.of(), Map.of(), new LogTail());

    assertThatThrownBy(() -> process.start(launch))
        .isInstanceOf(SetupException.class)
        .hasMessageContaining("no-such-program");
  }

  @Nested
  class Reaches extends ReachCases {
    @Override
    Stage stage() {
      return stage;
    }

    @Override
    ServiceRuntime runtime() {
      return runtime;
    }
  }

  @Test
  void refusesWhatItCannotStart(@TempDir Path folder) throws IOException {
    Target command = Show.target(new Artifact.Command(List.of("node"), folder));
    assertThatThrownBy(() -> runtime.requireSupport(Show.scenario(command, Map.of())))
        .hasMessageContaining("--runtime process");
    assertThatThrownBy(() -> stage.lease(new PostgresSpec("no such?name"), Reach.DIRECT))
        .hasMessageContaining("is not the name of an image");

    Target unbuildable =
        Show.target(
            new Artifact.Dockerfile(LocalImages.dockerfile(folder, "FROM lastcall-local/absent")));
    String before = System.setProperty("lastcall.pull", "never");
    try {
      assertThatThrownBy(() -> stage.lease(new PostgresSpec("lastcall-local/absent"), Reach.DIRECT))
          .hasMessageContainingAll("lastcall-local/absent", "LASTCALL_PULL is never");
      assertThatThrownBy(() -> stage.target(unbuildable, false))
          .hasMessageContaining("LASTCALL_PULL is never");
    } finally {
      System.setProperty("lastcall.pull", Objects.toString(before, ""));
    }
  }
}
