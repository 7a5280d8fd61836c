package dev.lastcall.runtime.container;

import com.github.dockerjava.api.command.InspectContainerResponse.ContainerState;
import dev.lastcall.engine.runtime.Address;
import dev.lastcall.engine.runtime.Endpoint;
import dev.lastcall.engine.runtime.Lease;
import dev.lastcall.engine.runtime.LogTail;
import dev.lastcall.engine.runtime.Resources;
import dev.lastcall.engine.runtime.ServerSpec;
import dev.lastcall.engine.runtime.Waiting;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Words;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.output.OutputFrame;
import org.testcontainers.utility.DockerImageName;

/** A dependency in a container. */
record ContainerServer(
    ServerSpec spec,
    ManagedContainer container,
    Future<?> exit,
    Address address,
    String password,
    AtomicInteger spare)
    implements Lease {
  private static final Duration STARTUP = Duration.ofMinutes(2);

  // Below the ports of outgoing connections, so that none takes a proxy's port while it is down.
  private static final int FIRST_SPARE = 10_000;
  private static final int SPARES = 20_000;

  /** Where a server starts, and the names that it has there besides its host and one for relays. */
  record Place(Endpoint inside, String network, List<String> aliases) {}

  static Endpoint newEndpoint(int port) {
    return new Endpoint("server-" + UUID.randomUUID().toString().substring(24), port);
  }

  /** Returns once it answers. */
  static ContainerServer start(
      Containers containers,
      ServerSpec spec,
      BiFunction<DockerImageName, String, GenericContainer<?>> make,
      Place place,
      Resources owner) {
    String image = Images.server(spec);
    String id = Images.obtain(containers.engine(), image).getId();
    String password = UUID.randomUUID().toString();
    GenericContainer<?> definition = make.apply(DockerImageName.parse(image), password);
    definition.addExposedPorts(spec.port());
    List<String> aliases = new ArrayList<>(names(place.inside().host()));
    aliases.addAll(place.aliases());
    definition
        .withNetworkMode(containers.networks().name(place.network()))
        .withCreateContainerCmdModifier(create -> create.withAliases(aliases));
    ManagedContainer container = containers.add(image);
    owner.add(container, used -> containers.later(used::remove));
    LogTail log = new LogTail();
    CompletableFuture<Boolean> silent = new CompletableFuture<>();
    definition.withLogConsumer(
        frame -> {
          if (frame.getType() == OutputFrame.OutputType.END) {
            silent.complete(true);
          } else {
            log.write(frame.getBytes(), 0, frame.getBytes().length);
          }
        });
    CompletableFuture<ContainerState> exit =
        silent.thenCompose(
            any -> Waiting.inBackground("exit", () -> container.awaitExit(DockerEngine.FOREVER)));
    String problem;
    try {
      container.start(definition, id);
      Address address = new Address(place.inside(), container.calls().published(spec.port()));
      var server =
          new ContainerServer(spec, container, exit, address, password, new AtomicInteger());
      if (Waiting.until(STARTUP, () -> exit.isDone() || server.isAlive()) && !exit.isDone()) {
        return server;
      }
      problem =
          "could not be reached on its port %d, at %s, in %s"
              .formatted(spec.port(), address.outside().authority(), Words.time(STARTUP));
    } catch (SetupException e) {
      problem = "did not start (" + e.getMessage() + ")";
    }
    if (exit.isDone() && !exit.isCompletedExceptionally()) {
      problem = "exited with code " + exit.join().getExitCodeLong();
    }
    throw new SetupException(
        "The dependency %s %s. The end of its output:\n%s".formatted(image, problem, log));
  }

  /** A relay takes a server's first name on the other network, and calls it by the second. */
  static List<String> names(String host) {
    return List.of(host, host + "-itself");
  }

  boolean isAlive() {
    return !exit.isDone() && spec.answers(this);
  }

  boolean reclaim() {
    return !exit.isDone() && spec.reclaim(this);
  }

  @Override
  public boolean listens() {
    return container
        .calls()
        .listeningPorts()
        .map(open -> open.contains(spec.port()))
        .orElseGet(() -> holdsConnection(address.outside()));
  }

  @Override
  public Endpoint published(int port) {
    return container.calls().published(port);
  }

  @Override
  public Endpoint spareListener() {
    return new Endpoint("0.0.0.0", FIRST_SPARE + spare.getAndIncrement() % SPARES);
  }

  @Override
  public long bytesSent() {
    return container.calls().bytesSent();
  }

  /** The port forwarder closes a connection at once if nothing listens behind it. */
  private static boolean holdsConnection(Endpoint server) {
    Socket socket = new Socket(Proxy.NO_PROXY);
    try (socket) {
      socket.connect(new InetSocketAddress(server.host(), server.port()), 2000);
      socket.setSoTimeout(500);
      return socket.getInputStream().read() >= 0;
    } catch (IOException e) {
      return e instanceof SocketTimeoutException && socket.isConnected();
    }
  }
}
