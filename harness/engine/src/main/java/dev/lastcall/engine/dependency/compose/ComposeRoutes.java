package dev.lastcall.engine.dependency.compose;

import static java.util.Objects.requireNonNull;

import dev.lastcall.engine.proxy.Route;
import dev.lastcall.engine.proxy.Router;
import dev.lastcall.engine.proxy.ToxiproxySpec;
import dev.lastcall.engine.runtime.ComposeStage;
import dev.lastcall.engine.runtime.Endpoint;
import dev.lastcall.engine.runtime.Lease;
import dev.lastcall.engine.runtime.Reach;
import dev.lastcall.scenario.ComposeProject;
import dev.lastcall.scenario.ComposeService;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.SetupException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The ways between the services. One with a network fault is alone on a network of its own. On the
 * open network a proxy has its names, and on its own, relays have the names of the others. So
 * nothing reaches it past the proxy, not even by its IP address.
 */
final class ComposeRoutes {
  private static final ToxiproxySpec TOXIPROXY = new ToxiproxySpec();

  /** For a target or a stand-in of which nothing tells a port. */
  private static final List<Integer> USUAL_PORTS = List.of(80, 8080);

  private final ComposeStage stage;
  private final ComposeProject project;
  private final Scenario scenario;
  private final Queue<Router> routers = new ConcurrentLinkedQueue<>();

  ComposeRoutes(ComposeStage stage, ComposeProject project, Scenario scenario) {
    this.stage = stage;
    this.project = project;
    this.scenario = scenario;
  }

  static String networkOf(ComposeService hidden) {
    return "of " + hidden.name();
  }

  /** Its own names lead to itself there, as a server that binds to one of them needs. */
  static List<String> namesOf(ComposeService hidden) {
    return Stream.concat(hidden.names().stream(), Stream.of(hiddenName(hidden))).toList();
  }

  private static String hiddenName(ComposeService hidden) {
    return hidden.name() + "-lastcall-hidden";
  }

  /** The ports that are known before it starts. The image of one that is replaced is not needed. */
  Set<Integer> ports(ComposeService service) {
    Set<Integer> ports = new TreeSet<>(service.ports());
    boolean isTarget = service.equals(project.target());
    boolean replaced = !isTarget && !service.equals(scenario.dependencies().get(service.name()));
    if (!replaced) {
      ports.addAll(stage.exposedPorts(service));
    }
    if (isTarget && scenario.target().port() != null) {
      ports.add(scenario.target().port());
    }
    if (ports.isEmpty() && (isTarget || replaced)) {
      ports.addAll(USUAL_PORTS);
    }
    return ports;
  }

  /**
   * The way to a scenario's own dependency, under the names and ports of the service it replaces.
   */
  Route standIn(ComposeService replaced, int ownPort, Endpoint server, Reach reach) {
    Map<String, List<String>> names =
        new HashMap<>(Map.of(ComposeStage.OPEN, ComposeStage.openNames(replaced)));
    if (reach == Reach.BEHIND_PROXY) {
      names.put(ComposeStage.HIDDEN, List.of());
    }
    Map<Integer, Endpoint> upstreams = new LinkedHashMap<>(Map.of(ownPort, server));
    ports(replaced).forEach(port -> upstreams.put(port, server));
    return router(stage.proxy(TOXIPROXY, names)).routeTo(replaced.name(), upstreams);
  }

  /** Lets a hidden service call the others. They share a relay unless they share a port. */
  void relayFor(ComposeService hidden) {
    record Relay(List<String> names, Map<Integer, Endpoint> upstreams) {}
    List<Relay> relays = new ArrayList<>();
    for (ComposeService other : project.services()) {
      Set<Integer> ports = other.equals(hidden) ? Set.of() : ports(other);
      if (ports.isEmpty()) {
        continue;
      }
      Optional<Relay> free =
          relays.stream()
              .filter(it -> Collections.disjoint(it.upstreams.keySet(), ports))
              .findFirst();
      Relay relay = free.orElseGet(() -> new Relay(new ArrayList<>(), new LinkedHashMap<>()));
      if (free.isEmpty()) {
        relays.add(relay);
      }
      relay.names.addAll(other.names());
      relay.upstreams.putAll(samePorts(ComposeStage.openName(other), ports));
    }
    for (Relay relay : relays) {
      var names = Map.of(ComposeStage.OPEN, List.<String>of(), networkOf(hidden), relay.names);
      router(stage.proxy(TOXIPROXY, names)).routeTo(hidden.name(), relay.upstreams);
    }
  }

  /** The proxy that has a hidden service's names. It has no port yet. */
  Entrance entrance(ComposeService hidden, boolean metered) {
    String network = networkOf(hidden);
    var names =
        Map.of(ComposeStage.OPEN, ComposeStage.openNames(hidden), network, List.<String>of());
    Router front = router(stage.proxy(TOXIPROXY, names));
    return new Entrance(
        hidden, front, metered ? stage.proxy(TOXIPROXY, Map.of(network, List.of())) : null);
  }

  List<Router> routers() {
    return List.copyOf(routers);
  }

  private Router router(Lease proxy) {
    Router router = new Router(proxy);
    routers.add(router);
    return router;
  }

  private static Map<Integer, Endpoint> samePorts(String host, Set<Integer> ports) {
    Map<Integer, Endpoint> upstreams = new TreeMap<>();
    ports.forEach(port -> upstreams.put(port, new Endpoint(host, port)));
    return upstreams;
  }

  /** The one way to a hidden service. With a meter, a second proxy counts the bytes on it. */
  static final class Entrance {
    private final ComposeService hidden;
    private final Router front;
    private final @Nullable Lease meter;
    private final @Nullable Router meterRouter;
    private final Set<Integer> open = new HashSet<>();
    private Route route;

    private Entrance(ComposeService hidden, Router front, @Nullable Lease meter) {
      this.hidden = hidden;
      this.front = front;
      this.meter = meter;
      meterRouter = meter == null ? null : new Router(meter);
      route = front.routeTo(hidden.name(), Map.of());
    }

    /** Adds those of these ports that it does not have. */
    void open(Set<Integer> ports) {
      Set<Integer> fresh = new TreeSet<>(ports);
      fresh.removeAll(open);
      open.addAll(fresh);
      String next = hiddenName(hidden);
      if (meter != null) {
        requireNonNull(meterRouter).routeTo(hidden.name(), samePorts(next, fresh));
        next = meter.address().inside().host();
      }
      route = route.and(front.routeTo(hidden.name(), samePorts(next, fresh)));
    }

    Route route() {
      if (open.isEmpty()) {
        throw new SetupException(
            "The service %s has a fault, but no known TCP port. List its ports under expose."
                .formatted(hidden.name()));
      }
      return route;
    }

    long bytesPassed() {
      return meter == null ? 0 : meter.bytesSent();
    }
  }
}
