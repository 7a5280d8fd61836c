package dev.lastcall.engine.dependency;

import static java.util.Objects.requireNonNull;

import dev.lastcall.engine.dependency.sql.SqlScript;
import dev.lastcall.engine.fault.EffectType;
import dev.lastcall.engine.fault.FaultTimeline;
import dev.lastcall.engine.outcome.DependencyObserver;
import dev.lastcall.engine.outcome.Sources;
import dev.lastcall.engine.proxy.Route;
import dev.lastcall.engine.proxy.Router;
import dev.lastcall.engine.proxy.ToxiproxySpec;
import dev.lastcall.engine.runtime.Endpoint;
import dev.lastcall.engine.runtime.Reach;
import dev.lastcall.engine.runtime.Stage;
import dev.lastcall.engine.runtime.Waiting;
import dev.lastcall.scenario.Dependency;
import dev.lastcall.scenario.Fault;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.SetupException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * One run's dependencies, clean and prepared. Safe for several threads. Every failure is a {@link
 * SetupException}, and no call waits without a bound.
 */
public final class Dependencies implements AutoCloseable {
  /** A start that is waited for has limits of its own. */
  private static final Duration ANY_START = Duration.ofDays(1);

  private final Map<String, DependencyStart> starts = new LinkedHashMap<>();
  private final Map<String, RunningDependency> running = new ConcurrentSkipListMap<>();
  private final Map<String, Route> routes = new ConcurrentHashMap<>();
  private final CompletableFuture<Router> router = new CompletableFuture<>();
  private final UnaryOperator<String> variables;

  private Dependencies(UnaryOperator<String> variables) {
    this.variables = variables;
  }

  /**
   * Reads the dependencies' files, then starts them side by side. The caller closes the stage, also
   * when this throws.
   *
   * @param variables the value of each of the caller's environment variables
   */
  public static Dependencies start(
      Stage stage, Scenario scenario, UnaryOperator<String> variables) {
    var all = new Dependencies(variables);
    List<Callable<Object>> steps = new ArrayList<>();
    scenario.dependencies().forEach((name, it) -> steps.add(all.plan(name, it, stage, scenario)));
    if (all.starts.values().stream().anyMatch(each -> each.reach() == Reach.BEHIND_PROXY)) {
      steps.add(step(all.router, () -> new Router(stage.lease(new ToxiproxySpec(), Reach.DIRECT))));
    }
    try {
      runSideBySide(steps);
      return all;
    } catch (RuntimeException e) {
      all.close();
      throw e;
    }
  }

  /** The value of a placeholder such as "db.jdbc-url" or "env:HOME", as the target sees it. */
  public String value(String placeholder) {
    return valueFor("", placeholder);
  }

  /** Runs scripts on a dependency that takes SQL. */
  public void runSql(String name, List<SqlScript> scripts) {
    get(name).run(scripts);
  }

  public FaultTimeline timeline(List<Fault> faults) {
    return new FaultTimeline(faults, running, routes);
  }

  public List<DependencyObserver> observers(Sources run) {
    return running.values().stream().map(each -> each.observer(run)).toList();
  }

  /** Throws if a dependency or Toxiproxy has died or stopped answering. */
  public void requireAlive() {
    healthChecks().values().forEach(Runnable::run);
  }

  /** For each dependency and Toxiproxy, a call that returns once it answers, or throws. */
  public Map<String, Runnable> healthChecks() {
    Map<String, Runnable> checks = new LinkedHashMap<>();
    running.forEach((name, server) -> checks.put(name, server::requireAlive));
    startedRouter().ifPresent(proxy -> checks.put("Toxiproxy", proxy::requireAlive));
    return checks;
  }

  /** A target that cannot start or work may be missing a dependency that has died or is hidden. */
  public SetupException explain(SetupException failure) {
    requireAlive();
    String advice =
        running.values().stream()
            .flatMap(each -> each.advice().stream())
            .collect(Collectors.joining("\n"));
    return advice.isEmpty()
        ? failure
        : new SetupException(failure.getMessage() + "\n" + advice, failure);
  }

  /** Closes the harness's connections and the routes. The servers belong to the stage. */
  @Override
  public void close() {
    running.values().forEach(RunningDependency::close);
    startedRouter().ifPresent(Router::close);
  }

  RunningDependency get(String name) {
    return requireNonNull(running.get(name), name);
  }

  Route route(String name) {
    return requireNonNull(routes.get(name), name);
  }

  Endpoint openRoute(String name, Endpoint upstream) {
    routes.put(name, await(router).routeTo(upstream));
    return route(name).entrance();
  }

  /** A dependency waits for one that is stated before it to start, and for any other's address. */
  String valueFor(String asker, String placeholder) {
    if (placeholder.startsWith("env:")) {
      return variables.apply(placeholder.substring("env:".length()));
    }
    String[] parts = placeholder.split("\\.", 2);
    DependencyStart owner = requireNonNull(starts.get(parts[0]), placeholder);
    List<String> order = List.copyOf(starts.keySet());
    if (order.indexOf(parts[0]) < order.indexOf(asker)) {
      await(owner.running);
    }
    return requireNonNull(await(owner.announced).get(parts[1]), placeholder);
  }

  private Callable<Object> plan(
      String name, Dependency dependency, Stage stage, Scenario scenario) {
    Set<EffectType> faults =
        scenario.faults().stream()
            .filter(fault -> fault.target().equals(name))
            .map(fault -> EffectType.of(fault.effect()))
            .collect(Collectors.toSet());
    var start = new DependencyStart(name, stage, faults, this);
    starts.put(name, start);

    var starter = prepare(kindOf(name, dependency), dependency);
    return step(
        start.running,
        () -> {
          try {
            running.put(name, starter.apply(start));
            requireNonNull(start.announced.getNow(null), name + " was never announced");
            return get(name);
          } catch (RuntimeException | Error e) {
            // Others may be waiting for its address.
            start.announced.completeExceptionally(e);
            throw e;
          }
        });
  }

  private Optional<Router> startedRouter() {
    return Optional.ofNullable(router.exceptionally(failure -> null).getNow(null));
  }

  private static DependencyKind<?> kindOf(String name, Dependency dependency) {
    for (DependencyKind<?> kind :
        ServiceLoader.load(DependencyKind.class, DependencyKind.class.getClassLoader())) {
      if (kind.type().isInstance(dependency)) {
        return kind;
      }
    }
    throw new SetupException(
        "%s needs the module for %s. Add the dependency dev.lastcall:lastcall-%2$s."
            .formatted(RunningDependency.title(name), dependency.kind()));
  }

  private static <D extends Record & Dependency>
      Function<DependencyStart, RunningDependency> prepare(
          DependencyKind<D> kind, Dependency dependency) {
    return kind.prepare(kind.type().cast(dependency));
  }

  private static <T> Callable<Object> step(CompletableFuture<T> result, Supplier<T> work) {
    return () -> await(result.completeAsync(work, Runnable::run));
  }

  private static <T> T await(Future<T> result) {
    return Waiting.within(ANY_START, result).orElseThrow();
  }

  /** Waits for every step even if one fails, so that none leases from a stage that has closed. */
  private static void runSideBySide(List<Callable<Object>> steps) {
    ExecutorService threads = Executors.newCachedThreadPool(Waiting.daemons("lastcall-dependency"));
    try {
      threads.invokeAll(steps).forEach(Dependencies::await);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new SetupException("Interrupted while the dependencies were starting", e);
    } finally {
      threads.shutdown();
    }
  }
}
