package dev.lastcall.runtime.container;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.dockerjava.api.command.CreateContainerCmd;
import com.github.dockerjava.api.command.InspectContainerResponse;
import com.github.dockerjava.api.command.InspectContainerResponse.ContainerState;
import com.github.dockerjava.api.command.InspectExecResponse;
import com.github.dockerjava.api.model.ExposedPort;
import com.github.dockerjava.api.model.Frame;
import com.github.dockerjava.api.model.HostConfig;
import com.github.dockerjava.api.model.LogConfig;
import com.github.dockerjava.api.model.PortBinding;
import com.github.dockerjava.api.model.Ports;
import com.github.dockerjava.api.model.Statistics;
import com.github.dockerjava.api.model.WaitResponse;
import dev.lastcall.engine.runtime.Address;
import dev.lastcall.engine.runtime.Listener;
import dev.lastcall.engine.runtime.Waiting;
import dev.lastcall.scenario.SetupException;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * One container. GenericContainer is not used: its calls have no time limit, it cannot restart, and
 * it is removed either by Ryuk or by a shutdown hook that races the runner's.
 */
final class Box {
  static final String LOOPBACK = "127.0.0.1";
  static final String LABEL = "dev.lastcall.role";

  private static final Duration OUTPUT = Duration.ofSeconds(30);
  private static final int KILLED = 137;

  /** The Ethernet, IP and TCP headers of a packet. An acknowledgement or keep-alive has no more. */
  private static final int HEADERS = 66;

  private final Bridge bridge;
  private final Engine engine;
  private final String role;
  private final String id;

  /** Creates it, with its ports on loopback. The engine keeps none of its output. */
  Box(
      Bridge bridge,
      String role,
      String image,
      Collection<Integer> ports,
      Consumer<CreateContainerCmd> details) {
    this.bridge = bridge;
    this.engine = bridge.engine();
    this.role = role;
    Map<String, String> labels = new HashMap<>(bridge.owner().labels());
    labels.put(LABEL, role);
    List<ExposedPort> exposed = ports.stream().distinct().map(ExposedPort::tcp).toList();
    HostConfig host =
        HostConfig.newHostConfig()
            .withNetworkMode(bridge.name())
            .withLogConfig(new LogConfig(LogConfig.LoggingType.NONE))
            .withPortBindings(
                exposed.stream()
                    .map(port -> new PortBinding(Ports.Binding.bindIp(LOOPBACK), port))
                    .toList());
    id =
        engine.get(
            "create a container for " + role,
            docker -> {
              CreateContainerCmd create =
                  docker
                      .createContainerCmd(image)
                      .withLabels(labels)
                      .withExposedPorts(exposed)
                      .withHostConfig(host);
              details.accept(create);
              return create.exec().getId();
            });
  }

  static List<String> variables(Map<String, String> env) {
    return env.entrySet().stream()
        .map(variable -> variable.getKey() + "=" + variable.getValue())
        .toList();
  }

  String id() {
    return id;
  }

  /** Starts it. The future completes when it has exited and its output is delivered. */
  CompletableFuture<ContainerState> start(OutputStream log) {
    LineMerger lines = new LineMerger(log);
    Replies<Frame> output =
        engine.get(
            "attach to " + role,
            docker ->
                docker
                    .attachContainerCmd(id)
                    .withStdOut(true)
                    .withStdErr(true)
                    .withFollowStream(true)
                    .exec(new Replies<>(lines)));
    try {
      if (engine.await("attach to " + role, OUTPUT, output.opened()).isEmpty()) {
        throw new SetupException("Docker could not attach to " + role + ".");
      }
      engine.run("start " + role, docker -> docker.startContainerCmd(id).exec());
    } catch (SetupException e) {
      output.onComplete();
      throw e;
    }
    return Waiting.inBackground(
        "exit",
        () -> {
          engine.await("follow " + role, Engine.FOREVER, output.done());
          lines.finish();
          return awaitExit();
        });
  }

  private ContainerState awaitExit() {
    Replies<WaitResponse> exit =
        engine.get(
            "follow " + role,
            docker -> docker.waitContainerCmd(id).exec(new Replies<WaitResponse>(reply -> {})));
    // The output stays open until the exit, so a long wait here means that some of it is lost.
    engine.await("follow " + role, OUTPUT, exit.done());
    ContainerState state = inspect().getState();
    if (Boolean.TRUE.equals(state.getRunning())) {
      throw new SetupException("The Docker engine cut off the output of " + role + ".");
    }
    return state;
  }

  InspectContainerResponse inspect() {
    return engine.get("inspect " + role, docker -> docker.inspectContainerCmd(id).exec());
  }

  /** The addresses of its ports, or empty if it has exited. */
  Optional<IntFunction<Address>> addresses() {
    return Optional.of(inspect())
        .filter(container -> Boolean.TRUE.equals(container.getState().getRunning()))
        .map(container -> port -> bridge.address(container, port));
  }

  void signal(String name) {
    engine.runIfThere(
        "send the signal " + name + " to " + role,
        docker -> docker.killContainerCmd(id).withSignal(name).exec());
  }

  /** The command's exit code, or empty if time ran out. It then runs until the container ends. */
  OptionalInt exec(List<String> command, Duration limit, OutputStream log) {
    String purpose = "run " + command.get(0) + " beside " + role;
    try {
      String exec =
          engine.get(
              purpose,
              docker ->
                  docker
                      .execCreateCmd(id)
                      .withCmd(command.toArray(String[]::new))
                      .withAttachStdout(true)
                      .withAttachStderr(true)
                      .exec()
                      .getId());
      Replies<Frame> output =
          engine.get(
              purpose,
              docker -> docker.execStartCmd(exec).exec(new Replies<>(new LineMerger(log))));
      if (engine.await(purpose, limit, output.done()).isEmpty()) {
        return OptionalInt.empty();
      }
      Supplier<InspectExecResponse> state =
          () -> engine.get(purpose, docker -> docker.inspectExecCmd(exec).exec());
      return Waiting.until(limit, () -> state.get().getExitCodeLong() != null)
          ? OptionalInt.of(state.get().getExitCodeLong().intValue())
          : OptionalInt.empty();
    } catch (SetupException e) {
      if (addresses().isEmpty()) {
        return OptionalInt.of(KILLED);
      }
      throw e;
    }
  }

  /** The ports that other containers can reach, or empty if the image has no {@code cat}. */
  Optional<Set<Integer>> listeningPorts() {
    ByteArrayOutputStream tables = new ByteArrayOutputStream();
    exec(List.of("cat", "/proc/net/tcp", "/proc/net/tcp6"), OUTPUT, tables);
    return Optional.of(tables.toString(UTF_8))
        .filter(text -> text.contains("local_address"))
        .map(
            text ->
                Listener.parse(text).stream()
                    .filter(listener -> !listener.loopback())
                    .map(Listener::port)
                    .collect(Collectors.toCollection(TreeSet::new)));
  }

  /** The payload that it has sent. The engine takes such a reading at most once a second. */
  long bytesSent() {
    String purpose = "measure the traffic of " + role;
    CompletableFuture<Statistics> first = new CompletableFuture<>();
    Replies<Statistics> readings =
        engine.get(purpose, docker -> docker.statsCmd(id).exec(new Replies<>(first::complete)));
    try {
      return engine
          .await(purpose, OUTPUT, first)
          .map(Statistics::getNetworks)
          .orElseThrow(() -> new SetupException("Docker could not " + purpose + "."))
          .values()
          .stream()
          .mapToLong(network -> network.getTxBytes() - HEADERS * network.getTxPackets())
          .sum();
    } finally {
      readings.onComplete();
    }
  }

  void remove() {
    remove(engine, id);
  }

  static void remove(Engine engine, String id) {
    engine.runIfThere(
        "remove a container",
        docker -> docker.removeContainerCmd(id).withForce(true).withRemoveVolumes(true).exec());
  }
}
