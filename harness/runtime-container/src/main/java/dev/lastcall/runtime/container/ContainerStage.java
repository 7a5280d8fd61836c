package dev.lastcall.runtime.container;

import static java.util.Objects.requireNonNull;

import dev.lastcall.engine.runtime.Address;
import dev.lastcall.engine.runtime.ComposeStage;
import dev.lastcall.engine.runtime.Endpoint;
import dev.lastcall.engine.runtime.Lease;
import dev.lastcall.engine.runtime.Reach;
import dev.lastcall.engine.runtime.Resources;
import dev.lastcall.engine.runtime.ServerSpec;
import dev.lastcall.engine.runtime.Stage;
import dev.lastcall.engine.runtime.TargetProcess;
import dev.lastcall.scenario.Dependency;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Target;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.testcontainers.containers.GenericContainer;

/** One run's containers. */
final class ContainerStage implements Stage {
  private final ContainerRuntime runtime;
  private final Resources stage;

  /** The direct servers that those behind a proxy cannot reach yet. */
  private final Set<Endpoint> unrelayed = ConcurrentHashMap.newKeySet();

  private volatile @Nullable ComposeContainers compose;

  ContainerStage(ContainerRuntime runtime, Resources stage) {
    this.runtime = runtime;
    this.stage = stage;
  }

  @Override
  public Lease lease(ServerSpec spec, Reach reach) {
    if (!spec.staysWarm()) {
      return lease(spec, reserve(spec.port(), reach));
    }
    Function<Resources, ContainerServer> start =
        owner -> start(spec, newPlace(spec.port(), reach), owner);
    Lease server =
        compose != null
            ? start.apply(stage)
            : runtime.warm(List.of(spec, Images.server(spec), reach), start, stage);
    if (!(spec instanceof ServerSpec.Forwarder)) {
      note(new Reservation(server.address().inside(), reach));
    }
    return server;
  }

  @Override
  public Reservation reserve(int port, Reach reach) {
    return note(newPlace(port, reach));
  }

  @Override
  public Lease lease(ServerSpec spec, Reservation reservation) {
    return start(spec, reservation, stage);
  }

  @Override
  public Address attach(Dependency.Running container, Reach reach) {
    Containers containers = containers();
    String given = container.containerId();
    String stopped = "The container " + given + " is not running. Start it before the scenario.";
    DockerEngine engine = containers.engine();
    String id =
        engine
            .find("inspect a container", engine.docker().inspectContainerCmd(given)::exec)
            .filter(found -> Boolean.TRUE.equals(found.getState().getRunning()))
            .orElseThrow(() -> new SetupException(stopped))
            .getId();
    Endpoint inside = new Endpoint("guest-" + id.substring(0, 12), container.port());
    containers.networks().join(id, reach.name(), ContainerServer.names(inside.host()));
    stage.add(id, guest -> containers.networks().leave(guest, reach));
    note(new Reservation(inside, reach));
    var calls = new ContainerCalls(engine, id, "the container " + given);
    return new Address(inside, calls.published(container.port()));
  }

  @Override
  public ComposeStage compose() {
    compose = new ComposeContainers(runtime, stage);
    return compose;
  }

  @Override
  public TargetProcess target(Target target, boolean separateReadyPort) {
    TargetFamily family = new TargetFamily(runtime, containers(), stage);
    ServiceSetup service =
        target.compose().map(it -> requireNonNull(compose).setup(it.target())).orElse(null);
    return new ContainerTarget(family, TargetVolume.FIRST, target, service, separateReadyPort);
  }

  @Override
  public void close() {
    stage.close();
  }

  private Containers containers() {
    return compose != null ? compose.containers() : runtime.containers();
  }

  private static Reservation newPlace(int port, Reach reach) {
    return new Reservation(ContainerServer.newEndpoint(port), reach);
  }

  private static ContainerServer.Place at(Reservation place) {
    return new ContainerServer.Place(place.inside(), place.reach().name(), List.of());
  }

  private Reservation note(Reservation place) {
    if (place.reach() == Reach.DIRECT) {
      unrelayed.add(place.inside());
    }
    return place;
  }

  private ContainerServer start(ServerSpec spec, Reservation place, Resources owner) {
    ContainerServer server =
        ContainerServer.start(
            containers(),
            spec,
            (image, password) -> {
              GenericContainer<?> container = spec.container(image, password);
              if (place.reach() == Reach.BEHIND_PROXY) {
                relayNamedIn(container.getEnvMap() + Arrays.toString(container.getCommandParts()));
              }
              return container;
            },
            at(place),
            owner);
    if (spec instanceof ServerSpec.Forwarder && place.reach() == Reach.DIRECT) {
      showBehindProxy(server, place.inside().host());
    }
    return server;
  }

  /** A shared network would be open both ways, so a relay stands in for each direct server. */
  private synchronized void relayNamedIn(String settings) {
    for (Endpoint direct : List.copyOf(unrelayed)) {
      if (settings.contains(direct.host()) && unrelayed.remove(direct)) {
        showBehindProxy(relayTo(direct), direct.host());
      }
    }
  }

  private ContainerServer relayTo(Endpoint direct) {
    Stream<ServerSpec> proxies = ServerSpec.listed().filter(ServerSpec.Proxy.class::isInstance);
    var proxy = (ServerSpec.Proxy) proxies.findFirst().orElseThrow();
    Endpoint upstream = new Endpoint(ContainerServer.names(direct.host()).get(1), direct.port());
    Reservation place = newPlace(proxy.port(), Reach.DIRECT);
    return ContainerServer.start(
        containers(), proxy, (image, password) -> proxy.relay(image, upstream), at(place), stage);
  }

  private void showBehindProxy(ContainerServer server, String host) {
    Networks networks = containers().networks();
    networks.join(server.container().name(), Reach.BEHIND_PROXY.name(), List.of(host));
  }
}
