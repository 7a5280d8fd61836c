package dev.lastcall.runtime.container;

import static java.util.Objects.requireNonNull;

import com.github.dockerjava.api.command.InspectContainerResponse.ContainerState;
import com.github.dockerjava.api.model.ExposedPort;
import com.github.dockerjava.api.model.LogConfig;
import com.github.dockerjava.api.model.Volume;
import dev.lastcall.engine.artifact.JavaApp;
import dev.lastcall.engine.runtime.TargetProcess;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.wait.strategy.WaitAllStrategy;
import org.testcontainers.utility.DockerImageName;

/** The target as Testcontainers starts it: with its files in place, and its output followed. */
final class TargetDefinition extends GenericContainer<TargetDefinition> {
  private final ManagedContainer container;
  private final TargetProcess.Launch launch;
  private final @Nullable JavaApp app;
  private volatile @Nullable CompletableFuture<ContainerState> exit;

  TargetDefinition(
      ManagedContainer container,
      String image,
      TargetProcess.Launch launch,
      @Nullable JavaApp app) {
    super(DockerImageName.parse(image));
    this.container = container;
    this.launch = launch;
    this.app = app;
    withEnv(launch.env());
    withCommand(launch.args().toArray(String[]::new));
    waitingFor(new WaitAllStrategy());
    withCreateContainerCmdModifier(
        create -> {
          if (app != null) {
            create
                .withEntrypoint(app.command("java", TargetFiles.place(app, app.main())))
                .withWorkingDir(TargetFiles.WORK);
          } else if (!launch.command().isEmpty()) {
            create.withEntrypoint(launch.command());
          }
          requireNonNull(create.withVolumes(new Volume(TargetFiles.ROOT)).getHostConfig())
              .withInit(false)
              .withLogConfig(new LogConfig(LogConfig.LoggingType.NONE));
        });
  }

  /** With {@code withExposedPorts}, a target that dies at once would lose its exit code. */
  TargetDefinition publish(int... ports) {
    return withCreateContainerCmdModifier(
        create ->
            create.withExposedPorts(
                IntStream.of(ports).distinct().mapToObj(ExposedPort::tcp).toList()));
  }

  TargetDefinition limit(@Nullable Long memory, @Nullable Double cpus) {
    return withCreateContainerCmdModifier(
        create ->
            requireNonNull(create.getHostConfig())
                .withMemory(memory)
                .withMemorySwap(memory)
                .withNanoCPUs(cpus == null ? null : Math.round(cpus * 1e9)));
  }

  CompletableFuture<ContainerState> exit() {
    return requireNonNull(exit);
  }

  @Override
  protected void containerIsCreated(String id) {
    TargetFiles.put(container.calls(), launch.files(), app);
    exit = container.follow(launch.log());
  }

  /** Asked after a failed start, when the lack of a stored log would hide the cause. */
  @Override
  public String getLogs() {
    return "";
  }
}
