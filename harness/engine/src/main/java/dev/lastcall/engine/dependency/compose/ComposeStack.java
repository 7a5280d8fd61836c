package dev.lastcall.engine.dependency.compose;

import static java.util.Objects.requireNonNull;

import dev.lastcall.engine.dependency.RunningDependency;
import dev.lastcall.engine.dependency.SideBySide;
import dev.lastcall.engine.fault.EffectType;
import dev.lastcall.engine.proxy.Route;
import dev.lastcall.engine.proxy.Router;
import dev.lastcall.engine.runtime.ComposeStage;
import dev.lastcall.engine.runtime.Endpoint;
import dev.lastcall.engine.runtime.Reach;
import dev.lastcall.scenario.ComposeProject;
import dev.lastcall.scenario.ComposeService;
import dev.lastcall.scenario.ComposeService.Condition;
import dev.lastcall.scenario.Scenario;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The other services of the target's Compose file, started in the order of {@code depends_on}. */
public final class ComposeStack {
  private final ComposeProject project;

  private final ComposeRoutes routes;
  private final Map<String, RunningService> services = new LinkedHashMap<>();
  private final Consumer<String> awaitStandIn;

  /** The consumer returns once the scenario's own dependency of that name is ready. */
  public ComposeStack(
      Scenario scenario,
      ComposeProject project,
      ComposeStage stage,
      Consumer<String> awaitStandIn) {
    this.project = project;

    this.awaitStandIn = awaitStandIn;
    routes = new ComposeRoutes(stage, project, scenario);
    project.others().stream()
        .filter(service -> service.equals(scenario.dependencies().get(service.name())))
        .forEach(service -> services.put(service.name(), new RunningService(service, stage)));
  }

  /** Every name by which the service of this name is called, if there is one. */
  public List<String> namesOf(String name) {
    return project.namesOf(name);
  }

  /**
   * Starts a service, unless it depends on the target.
   *
   * @param faults those that the scenario has on it
   * @param route is given the way to a service that has any
   */
  public RunningDependency start(String name, Set<EffectType> faults, Consumer<Route> route) {
    RunningService running = requireNonNull(services.get(name));
    ComposeService service = running.service;
    try {
      // A missing image shows now, and not after the services that it waits for.
      Set<Integer> ports = routes.ports(service);
      ComposeRoutes.Entrance entrance = null;
      if (!faults.isEmpty()) {
        entrance =
            routes.entrance(
                service, faults.contains(EffectType.SLOWS_NETWORK) && !service.takesSql());
        running.hideBehind(entrance);
        entrance.open(ports);
        routes.relayFor(service);
      }
      if (!project.followsTarget(service)) {
        start(running);
      }
      if (entrance != null) {
        route.accept(entrance.route());
      }
      return running;
    } catch (RuntimeException e) {
      throw failed(running, e);
    }
  }

  /** Starts the services that depend on the target. */
  public void targetIsReady() {
    SideBySide.run(
        services.values().stream()
            .filter(running -> project.followsTarget(running.service))
            .map(running -> Executors.<Object>callable(() -> start(running), true))
            .toList());
  }

  /** Gives a server the names and the ports of the service that it replaces. */
  public Route standIn(String name, int port, Endpoint server, Reach reach) {
    ComposeService replaced =
        project.others().stream().filter(it -> it.name().equals(name)).findFirst().orElseThrow();
    return routes.standIn(replaced, port, server, reach);
  }

  public List<Router> routers() {
    return routes.routers();
  }

  /** What to check when something does not start. */
  public Optional<String> advice() {
    return project.leftOut().isEmpty()
        ? Optional.empty()
        : Optional.of("Not applied from the Compose file: " + String.join("; ", project.leftOut()));
  }

  private void start(RunningService running) {
    try {
      running.service.dependsOn().forEach(this::await);
      running.start(
          project.services().stream()
              .flatMap(other -> Stream.ofNullable(other.dependsOn().get(running.service.name())))
              .collect(Collectors.toSet()),
          !project.followsTarget(running.service));
      running.settled.complete(true);
    } catch (RuntimeException e) {
      throw failed(running, e);
    }
  }

  private void await(String name, Condition condition) {
    RunningService other = services.get(name);
    if (other != null) {
      SideBySide.await(condition == Condition.STARTED ? other.started : other.settled);
    } else if (!namesOf(name).isEmpty()) {
      awaitStandIn.accept(name);
    }
  }

  /** Others may be waiting for it. */
  private static RuntimeException failed(RunningService running, RuntimeException failure) {
    running.started.completeExceptionally(failure);
    running.settled.completeExceptionally(failure);
    return failure;
  }
}
