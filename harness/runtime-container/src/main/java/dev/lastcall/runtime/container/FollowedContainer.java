package dev.lastcall.runtime.container;

import static java.util.Objects.requireNonNull;

import com.github.dockerjava.api.command.InspectContainerResponse.ContainerState;
import com.github.dockerjava.api.model.ExposedPort;
import com.github.dockerjava.api.model.LogConfig;
import dev.lastcall.engine.runtime.Runtimes;
import dev.lastcall.scenario.Words;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.wait.strategy.WaitAllStrategy;
import org.testcontainers.utility.DockerImageName;

/** A container as Testcontainers starts it: with its files in place, and its output followed. */
class FollowedContainer extends GenericContainer<FollowedContainer> {
  private final ManagedContainer container;
  private final OutputStream log;
  private final List<Consumer<ContainerCalls>> files = new ArrayList<>();
  private volatile @Nullable CompletableFuture<ContainerState> exit;

  FollowedContainer(ManagedContainer container, String image, OutputStream log) {
    super(DockerImageName.parse(image));
    this.container = container;
    this.log = log;
    waitingFor(new WaitAllStrategy());
    withCreateContainerCmdModifier(
        create ->
            requireNonNull(create.getHostConfig())
                .withInit(false)
                .withLogConfig(new LogConfig(LogConfig.LoggingType.NONE)));
  }

  /** With {@code withExposedPorts}, one that dies at once would lose its exit code. */
  final FollowedContainer publish(int... ports) {
    return withCreateContainerCmdModifier(
        create ->
            create.withExposedPorts(
                IntStream.of(ports).distinct().mapToObj(ExposedPort::tcp).toList()));
  }

  final FollowedContainer limit(@Nullable Long memory, @Nullable Double cpus) {
    Long nanoCpus = cpus == null ? null : Math.round(withinCores(cpus) * 1e9);
    return withCreateContainerCmdModifier(
        create ->
            requireNonNull(create.getHostConfig())
                .withMemory(memory)
                .withMemorySwap(memory)
                .withNanoCPUs(nanoCpus));
  }

  /** Makes it a Compose service, with these names on its network. */
  final FollowedContainer asService(ServiceSetup setup, List<String> names) {
    beforeStart(calls -> new ServiceFiles(setup.service(), calls).put());
    return withCreateContainerCmdModifier(create -> setup.applyTo(create.withAliases(names)));
  }

  final void beforeStart(Consumer<ContainerCalls> putFiles) {
    files.add(putFiles);
  }

  final CompletableFuture<ContainerState> exit() {
    return requireNonNull(exit);
  }

  @Override
  protected void containerIsCreated(String id) {
    files.forEach(put -> put.accept(container.calls()));
    exit = container.follow(log);
  }

  /** Asked after a failed start, when the lack of a stored log would hide the cause. */
  @Override
  public String getLogs() {
    return "";
  }

  /** The engine refuses a limit above its cores, which a manifest may well have. */
  private double withinCores(double asked) {
    DockerEngine engine = container.calls().engine();
    int cores = engine.get("count its cores", engine.docker().infoCmd()).getNCPU();
    if (asked > cores) {
      String who = container.calls().role().replaceFirst("^the", "The");
      Runtimes.tell(
          who + " gets the engine's " + Words.count(cores, "core") + ", not " + asked + ".");
    }
    return Math.min(asked, cores);
  }
}
