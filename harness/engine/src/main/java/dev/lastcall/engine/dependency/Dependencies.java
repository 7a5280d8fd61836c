package dev.lastcall.engine.dependency;

import static java.util.Objects.requireNonNull;

import dev.lastcall.engine.fault.EffectType;
import dev.lastcall.engine.fault.FaultTimeline;
import dev.lastcall.engine.outcome.DependencyObserver;
import dev.lastcall.engine.outcome.Sources;
import dev.lastcall.engine.proxy.Route;
import dev.lastcall.engine.proxy.Router;
import dev.lastcall.engine.runtime.Endpoint;
import dev.lastcall.engine.runtime.Stage;
import dev.lastcall.scenario.Fault;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.SetupException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * One run's dependencies, clean and prepared. Safe for several threads. Every failure is a {@link
 * SetupException}, and no call waits without a bound.
 */
public final class Dependencies implements AutoCloseable {

  private final Map<String, RunningDependency> servers = new ConcurrentHashMap<>();
  private final Map<String, Route> routes = new HashMap<>();
  private final Map<String, Site> sites = new ConcurrentHashMap<>();
  private volatile @Nullable Router router;

  private Dependencies() {}

  /**
   * Reads the SQL and stub files, then leases, resets and prepares all servers side by side. The
   * caller closes the stage, also when this throws.
   *
   * @param scenario with the placeholders in its dependencies filled in
   */
  public static Dependencies start(Stage stage, Scenario scenario) {
    var dependencies = new Dependencies();
    List<Runnable> steps = new ArrayList<>();
    scenario
        .dependencies()
        .forEach(
            (name, dependency) -> {
              var server = DependencyKinds.prepare(name, dependency);
              var site =
                  new Site(
                      name,
                      stage,
                      scenario.faults().stream()
                          .anyMatch(
                              f ->
                                  f.target().equals(name)
                                      && EffectType.of(f.effect()) == EffectType.SLOWS_NETWORK),
                      t -> t);
              dependencies.sites.put(name, site);
              steps.add(() -> dependencies.servers.put(name, server.apply(site)));
            });
    List<String> routed =
        scenario.faults().stream()
            .filter(fault -> EffectType.of(fault.effect()).onNetwork())
            .map(Fault::target)
            .distinct()
            .toList();
    if (!routed.isEmpty()) {
      steps.add(() -> dependencies.router = new Router(stage.toxiproxy()));
    }
    try {
      runSideBySide(steps);
      routed.forEach(dependencies::addRoute);
      return dependencies;
    } catch (RuntimeException e) {
      dependencies.close();
      throw e;
    }
  }

  /** Values by names such as "db.jdbc-url", as the target reaches each dependency. */
  public Map<String, String> placeholders() {
    Map<String, String> values = new TreeMap<>();
    servers.forEach(
        (name, server) -> {
          Route route = routes.get(name);
          Endpoint at =
              route == null ? server.address().inside() : requireNonNull(router).entrance(route);
          values.put(name + ".host", at.host());
          values.put(name + ".port", Integer.toString(at.port()));
          server.placeholders(at).forEach((key, value) -> values.put(name + "." + key, value));
        });
    return values;
  }

  public RunningDependency get(String name) {
    return requireNonNull(servers.get(name), name);
  }

  public FaultTimeline timeline(List<Fault> faults) {
    return new FaultTimeline(faults, servers, routes);
  }

  public List<DependencyObserver> observers(Sources run) {
    return servers.values().stream().map(each -> each.observer(run)).toList();
  }

  /** Throws if a dependency or Toxiproxy has died or stopped answering. */
  public void requireAlive() {
    healthChecks().values().forEach(Runnable::run);
  }

  /** For each dependency and Toxiproxy, a call that returns once it answers, or throws. */
  public Map<String, Runnable> healthChecks() {
    Map<String, Runnable> checks = new LinkedHashMap<>();
    servers.forEach((name, server) -> checks.put(name, server::requireAlive));
    Optional.ofNullable(router).ifPresent(proxy -> checks.put("Toxiproxy", proxy::requireAlive));
    return checks;
  }

  /** The target's way to a dependency that has a {@link Layer#NETWORK} fault. */
  public Route route(String name) {
    return requireNonNull(routes.get(name), name);
  }

  /** Closes the harness's connections and the routes. The servers belong to the stage. */
  @Override
  public void close() {
    servers.values().forEach(RunningDependency::close);
    Optional.ofNullable(router).ifPresent(Router::close);
  }

  private void addRoute(String name) {
    Endpoint upstream = get(name).address().inside();
    Stage.Meter meter = sites.get(name).meter;
    if (meter != null) {
      Router through = new Router(meter.server());
      upstream = through.entrance(through.routeTo(upstream));
    }
    routes.put(name, requireNonNull(router).routeTo(upstream));
  }

  /** Waits for every step even if one fails, so that none leases from a stage that has closed. */
  private static void runSideBySide(List<Runnable> steps) {
    ExecutorService threads =
        Executors.newCachedThreadPool(
            step -> {
              var thread = new Thread(step, "lastcall-dependency");
              thread.setDaemon(true);
              return thread;
            });
    try {
      for (Future<Object> step :
          threads.invokeAll(steps.stream().map(Executors::callable).toList())) {
        step.get();
      }
    } catch (ExecutionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new SetupException("Interrupted while the dependencies were starting", e);
    } finally {
      threads.shutdown();
    }
  }
}
