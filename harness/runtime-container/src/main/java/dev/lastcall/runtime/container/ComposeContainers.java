package dev.lastcall.runtime.container;

import static java.util.Objects.requireNonNull;

import dev.lastcall.engine.runtime.ComposeStage;
import dev.lastcall.engine.runtime.Lease;
import dev.lastcall.engine.runtime.Resources;
import dev.lastcall.engine.runtime.ServerSpec;
import dev.lastcall.engine.runtime.Waiting;
import dev.lastcall.scenario.ComposeService;
import dev.lastcall.scenario.ComposeService.Mount;
import dev.lastcall.scenario.SetupException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;

/** A run's own networks and volumes, and the Compose services on them. */
final class ComposeContainers implements ComposeStage {
  private final ContainerRuntime runtime;
  private final Resources stage;
  private final Resources volumeRemovals;
  private final Containers containers;
  private final Map<String, Future<TargetImage>> images = new ConcurrentHashMap<>();
  private final Map<List<String>, String> volumes = new ConcurrentHashMap<>();

  ComposeContainers(ContainerRuntime runtime, Resources stage) {
    this.runtime = runtime;
    this.stage = stage;
    Containers shared = runtime.containers();
    // The parts close from the last to the first, and nothing in use can be removed.
    Networks networks = new Networks(shared.engine(), shared.owner(), stage.part());
    volumeRemovals = stage.part();
    containers = new Containers(shared.engine(), shared.owner(), networks, stage.part());
  }

  Containers containers() {
    return containers;
  }

  @Override
  public Set<Integer> exposedPorts(ComposeService service) {
    return Set.copyOf(image(service).ports());
  }

  @Override
  public Container start(ComposeService service, String network, List<String> names) {
    ServiceSetup setup = setup(service);
    String own = containers.networks().name(network);
    ManagedContainer container = containers.add("the service " + service.name());
    stage.add(container, used -> containers.later(used::remove));
    return new ServiceContainer(setup, container, own, names);
  }

  @Override
  public Lease proxy(ServerSpec.Proxy spec, Map<String, List<String>> namesByNetwork) {
    Map<String, List<String>> others = new TreeMap<>(namesByNetwork);
    // Its port is published through the network that it starts on, which must sort first.
    String first = others.containsKey(OPEN) ? OPEN : others.keySet().iterator().next();
    var place =
        new ContainerServer.Place(
            ContainerServer.newEndpoint(spec.port()), first, requireNonNull(others.remove(first)));
    ContainerServer proxy = ContainerServer.start(containers, spec, spec::container, place, stage);
    others.forEach(
        (network, names) -> containers.networks().join(proxy.container().name(), network, names));
    return proxy;
  }

  ServiceSetup setup(ComposeService service) {
    return new ServiceSetup(service, image(service), mount -> volume(service, mount));
  }

  /** Once for each service, however many ask. */
  private TargetImage image(ComposeService service) {
    Callable<TargetImage> obtain = () -> new TargetImage(runtime.image(service), service.program());
    var image =
        images.computeIfAbsent(service.name(), any -> Waiting.inBackground("image", obtain));
    try {
      return Waiting.within(DockerEngine.FOREVER, image).orElseThrow();
    } catch (SetupException e) {
      throw new SetupException(
          "The service " + service.name() + " has no image. " + e.getMessage(), e);
    }
  }

  private String volume(ComposeService service, Mount mount) {
    return volumes.computeIfAbsent(
        mount instanceof Mount.Fresh fresh && fresh.volume() != null
            ? List.of(fresh.volume())
            : List.of(service.name(), mount.path()),
        any -> newVolume());
  }

  private String newVolume() {
    DockerEngine engine = containers.engine();
    String name = "lastcall-" + UUID.randomUUID();
    Map<String, String> labels = Ryuk.labels();
    labels.putAll(containers.owner().labels());
    volumeRemovals.add(name, made -> Leftovers.removeVolume(engine, made));
    engine.get(
        "create a volume", engine.docker().createVolumeCmd().withName(name).withLabels(labels));
    return name;
  }
}
