package dev.lastcall.runtime.container;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.dockerjava.api.command.InspectContainerResponse;
import com.github.dockerjava.api.command.InspectExecResponse;
import com.github.dockerjava.api.model.ExposedPort;
import com.github.dockerjava.api.model.Ports;
import com.github.dockerjava.api.model.Statistics;
import dev.lastcall.engine.runtime.Endpoint;
import dev.lastcall.engine.runtime.Listener;
import dev.lastcall.engine.runtime.Waiting;
import dev.lastcall.scenario.SetupException;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What Testcontainers lacks, or has only without a time limit, for any container. */
record ContainerCalls(DockerEngine engine, String id, String role) {
  private static final Duration PATIENCE = ManagedContainer.OUTPUT;
  private static final int KILLED = 137;

  /** The Ethernet, IP and TCP headers of a packet. An acknowledgement or keep-alive has no more. */
  private static final int HEADERS = 66;

  InspectContainerResponse inspect() {
    return engine.get("inspect " + role, engine.docker().inspectContainerCmd(id));
  }

  boolean isRunning() {
    return Boolean.TRUE.equals(inspect().getState().getRunning());
  }

  /** Where the harness reaches a port. Once it has exited, port 0, where nothing ever listens. */
  Endpoint published(int port) {
    AtomicInteger outside = new AtomicInteger();
    // Docker Desktop reports a port late, and until then as nothing, as empty or as 0.
    if (!Waiting.until(
        Duration.ofSeconds(5),
        () -> {
          outside.set(hostPort(inspect().getNetworkSettings().getPorts(), port));
          return outside.get() > 0 || !isRunning();
        })) {
      throw new SetupException("The engine does not publish port " + port + " of " + role + ".");
    }
    return new Endpoint(engine.portsAt(), outside.get());
  }

  /** Its IP addresses, while it runs. */
  Set<String> addresses() {
    return Stream.ofNullable(inspect().getNetworkSettings().getNetworks())
        .flatMap(networks -> networks.values().stream())
        .flatMap(network -> Stream.ofNullable(network.getIpAddress()))
        .collect(Collectors.toSet());
  }

  static int hostPort(@Nullable Ports ports, int port) {
    return Stream.ofNullable(ports)
        .flatMap(all -> Stream.ofNullable(all.getBindings().get(ExposedPort.tcp(port))))
        .flatMap(Stream::of)
        .map(Ports.Binding::getHostPortSpec)
        .filter(number -> number != null && number.matches("[1-9]\\d*"))
        .mapToInt(Integer::parseInt)
        .findFirst()
        .orElse(0);
  }

  void signal(String name) {
    engine.runIfThere(
        "send the signal " + name + " to " + role,
        engine.docker().killContainerCmd(id).withSignal(name));
  }

  /** The command's exit code, or empty if time ran out. It then runs until the container ends. */
  OptionalInt exec(List<String> command, Duration limit, OutputStream log) {
    String purpose = "run " + command.get(0) + " beside " + role;
    try {
      var create = engine.docker().execCreateCmd(id).withCmd(command.toArray(String[]::new));
      String exec =
          engine.get(purpose, create.withAttachStdout(true).withAttachStderr(true)).getId();
      var output = engine.stream(purpose, engine.docker().execStartCmd(exec), new LineMerger(log));
      Supplier<InspectExecResponse> state =
          () -> engine.get(purpose, engine.docker().inspectExecCmd(exec));
      return engine.await(purpose, limit, output.done()).isPresent()
              && Waiting.until(limit, () -> hasEnded(state.get()))
          ? OptionalInt.of(state.get().getExitCodeLong().intValue())
          : OptionalInt.empty();
    } catch (SetupException e) {
      if (isRunning()) {
        throw e;
      }
      return OptionalInt.of(KILLED);
    }
  }

  private static boolean hasEnded(InspectExecResponse exec) {
    return exec.getExitCodeLong() != null && !exec.isRunning();
  }

  /** The ports that other containers can reach, or empty if the image has no {@code cat}. */
  Optional<Set<Integer>> listeningPorts() {
    ByteArrayOutputStream tables = new ByteArrayOutputStream();
    exec(List.of("cat", "/proc/net/tcp", "/proc/net/tcp6"), PATIENCE, tables);
    String text = tables.toString(UTF_8);
    Stream<Listener> open = Listener.parse(text).stream().filter(listener -> !listener.loopback());
    return text.contains("local_address")
        ? Optional.of(new TreeSet<>(open.map(Listener::port).toList()))
        : Optional.empty();
  }

  /** The payload that it has sent. The engine takes such a reading at most once a second. */
  long bytesSent() {
    String purpose = "measure the traffic of " + role;
    CompletableFuture<Statistics> first = new CompletableFuture<>();
    var readings = engine.stream(purpose, engine.docker().statsCmd(id), first::complete);
    try {

      return engine
          .await(purpose, PATIENCE, first)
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
    engine.runIfThere(
        "remove " + role,
        engine.docker().removeContainerCmd(id).withForce(true).withRemoveVolumes(true));
  }
}
