package dev.lastcall.runtime.container;

import static java.util.Objects.requireNonNull;

import com.github.dockerjava.api.DockerClient;
import com.github.dockerjava.api.command.CreateContainerCmd;
import com.github.dockerjava.api.command.InspectContainerResponse.ContainerState;
import com.github.dockerjava.api.model.Frame;
import com.github.dockerjava.api.model.PortBinding;
import com.github.dockerjava.api.model.Ports;
import dev.lastcall.engine.runtime.Waiting;
import dev.lastcall.scenario.SetupException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.startupcheck.StartupCheckStrategy;

/**
 * The life of one container, which Testcontainers starts. This adds a limit on each call, the whole
 * output, the exit, and a removal that comes only when Lastcall has finished with it.
 */
final class ManagedContainer {
  static final String LABEL = "dev.lastcall.role";
  static final Duration OUTPUT = Duration.ofSeconds(30);

  private static final Duration STARTUP = Duration.ofMinutes(5);

  // Named before it exists, so that it can be removed even if its creation never answered.
  private final String name = "lastcall-" + UUID.randomUUID();
  private final DockerEngine engine;
  private final Owner owner;
  private final String role;
  private boolean removed;
  private volatile boolean silent;

  ManagedContainer(DockerEngine engine, Owner owner, String role) {
    this.engine = engine;
    this.owner = owner;
    this.role = role;
  }

  String name() {
    return name;
  }

  ContainerCalls calls() {
    return new ContainerCalls(engine, name, role);
  }

  /** Starts the container on an image that the engine has. */
  void start(GenericContainer<?> container, String image) {
    container
        .withImagePullPolicy(any -> false)
        .withStartupCheckStrategy(new NoStartupCheck())
        .withCreateContainerCmdModifier(create -> claim(create.withImage(image)));
    create("start " + role, container::start);
  }

  /** Makes the call that creates it, which a removal waits for even if this caller does not. */
  void create(String purpose, Runnable creation) {
    if (!engine.call(purpose, STARTUP, () -> unlessRemoved(creation))) {
      throw new SetupException("The run was stopped while it was being set up.");
    }
  }

  private synchronized boolean unlessRemoved(Runnable creation) {
    if (!removed) {
      creation.run();
    }
    return !removed;
  }

  /** Gives the container its name and its labels, and publishes its ports. */
  CreateContainerCmd claim(CreateContainerCmd create) {
    Map<String, String> labels = Ryuk.labels();
    labels.putAll(Objects.requireNonNullElse(create.getLabels(), Map.of()));
    labels.putAll(owner.labels());
    labels.put(LABEL, role);
    publishOn(engine.isLocal() ? DockerEngine.LOOPBACK : "", create);
    return create.withName(name).withLabels(labels);
  }

  void remove() {
    engine.run("remove " + role, this::removeOnceCreated);
  }

  private synchronized void removeOnceCreated() {
    removed = true;
    calls().remove();
  }

  /** Publishes every exposed port on one of the engine's addresses, or for "" on all. */
  static void publishOn(String address, CreateContainerCmd create) {
    requireNonNull(create.getHostConfig())
        .withPortBindings(
            Stream.ofNullable(create.getExposedPorts())
                .flatMap(Stream::of)
                .map(port -> new PortBinding(Ports.Binding.bindIp(address), port))
                .toList());
  }

  /**
   * Call before a start. Completes at the exit, once the output is delivered. A log consumer would
   * need the output to be stored, and can lose the last line.
   */
  CompletableFuture<ContainerState> follow(OutputStream log) {
    silent = false;
    LineMerger lines = new LineMerger(log);
    var attach = engine.docker().attachContainerCmd(name).withStdOut(true).withStdErr(true);
    ReplyStream<Frame> output =
        engine.stream("attach to " + role, attach.withFollowStream(true), lines);
    if (engine.await("attach to " + role, OUTPUT, output.opened()).isEmpty()) {
      throw new SetupException("Docker could not attach to " + role + ".");
    }
    return Waiting.inBackground(
        "exit",
        () -> {
          engine.await("follow " + role, DockerEngine.FOREVER, output.done());
          lines.finish();
          silent = true;
          // The output stays open until the exit, so a long wait means that some of it is lost.
          return awaitExit(OUTPUT);
        });
  }

  boolean silent() {
    return silent;
  }

  ContainerState awaitExit(Duration limit) {
    var ended =
        engine.stream("follow " + role, engine.docker().waitContainerCmd(name), reply -> {});
    engine.await("follow " + role, limit, ended.done());
    ContainerState state = calls().inspect().getState();
    if (Boolean.TRUE.equals(state.getRunning())) {
      throw new SetupException("The Docker engine cut off the output of " + role + ".");
    }
    return state;
  }

  /** The usual check removes a container that has exited, and its exit code with it. */
  private static final class NoStartupCheck extends StartupCheckStrategy {
    @Override
    public StartupStatus checkStartupState(DockerClient docker, String container) {
      return StartupStatus.SUCCESSFUL;
    }
  }
}
