package dev.lastcall.engine.dependency;

import static dev.lastcall.engine.dependency.SideBySide.await;
import static dev.lastcall.engine.dependency.SideBySide.step;
import static java.util.Objects.requireNonNull;

import dev.lastcall.engine.dependency.compose.ComposeStack;
import dev.lastcall.engine.dependency.sql.SqlScript;
import dev.lastcall.engine.fault.EffectType;
import dev.lastcall.engine.fault.FaultTimeline;
import dev.lastcall.engine.hold.Gate;
import dev.lastcall.engine.outcome.DependencyObserver;
import dev.lastcall.engine.outcome.Sources;
import dev.lastcall.engine.runtime.Reach;
import dev.lastcall.engine.runtime.Stage;
import dev.lastcall.scenario.ComposeService;
import dev.lastcall.scenario.Dependency;
import dev.lastcall.scenario.Fault;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.SetupException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One run's dependencies, clean and prepared. Safe for several threads. Every failure is a {@link
 * SetupException}, and no call waits without a bound.
 */
public final class Dependencies implements AutoCloseable {
  private final Map<String, DependencyStart> starts = new LinkedHashMap<>();
  private final Map<String, RunningDependency> running = new ConcurrentSkipListMap<>();
  private final UnaryOperator<String> variables;
  private final Optional<ComposeStack> compose;
  final Routes routes;

  private Dependencies(Stage stage, Scenario scenario, UnaryOperator<String> variables) {
    this.variables = variables;
    Consumer<String> awaitOwn = name -> await(requireNonNull(starts.get(name)).running);
    compose =
        scenario
            .target()
            .compose()
            .map(it -> new ComposeStack(scenario, it, stage.compose(), awaitOwn));
    routes = new Routes(stage, List.copyOf(scenario.dependencies().keySet()), compose);
  }

  /**
   * Reads the dependencies' files, then starts them side by side. The caller closes the stage, also
   * when this throws.
   *
   * @param variables the value of each of the caller's environment variables
   */
  public static Dependencies start(
      Stage stage, Scenario scenario, UnaryOperator<String> variables) {
    return start(stage, scenario, variables, Set.of(), all -> {});
  }

  /**
   * The same, with a gate before each of {@code gated}.
   *
   * @param meanwhile is done beside their start, and interrupted if that fails. A placeholder that
   *     it asks for waits for its owner
   */
  public static Dependencies start(
      Stage stage,
      Scenario scenario,
      UnaryOperator<String> variables,
      Set<String> gated,
      Consumer<Dependencies> meanwhile) {
    var all = new Dependencies(stage, scenario, variables);
    List<Callable<Object>> steps = new ArrayList<>();
    scenario
        .dependencies()
        .forEach(
            (name, it) -> steps.add(all.plan(name, it, stage, scenario, gated.contains(name))));
    if (all.starts.values().stream()
        .anyMatch(
            each -> each.reach() == Reach.BEHIND_PROXY && !all.routes.isService(each.name()))) {
      steps.add(all.routes.routerStart());
    }
    try {
      SideBySide.run(steps, () -> meanwhile.accept(all));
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

  /** What the target needs to trust them, by file name. */
  public Map<String, byte[]> trustFiles() {
    return TrustFiles.of(
        running.values().stream().flatMap(each -> each.certificate().stream()).toList());
  }

  /** Starts the Compose services that depend on the target. */
  public void targetIsReady() {
    compose.ifPresent(ComposeStack::targetIsReady);
  }

  public FaultTimeline timeline(List<Fault> faults) {
    return new FaultTimeline(faults, running, routes.byName());
  }

  public List<DependencyObserver> observers(Sources run) {
    return running.values().stream().map(each -> each.observer(run)).toList();
  }

  /** Throws if a dependency or Toxiproxy has died or stopped answering. */
  public void requireAlive() {
    SideBySide.run(
        healthChecks().values().stream()
            .map(check -> Executors.<Object>callable(check, true))
            .toList());
  }

  /** For each dependency and Toxiproxy, a call that returns once it answers, or throws. */
  public Map<String, Runnable> healthChecks() {
    Map<String, Runnable> checks = new LinkedHashMap<>();
    running.forEach((name, server) -> checks.put(name, server::requireAlive));
    checks.putAll(routes.healthChecks());
    return checks;
  }

  /** A target that cannot start or work may be missing a dependency that has died or is hidden. */
  public SetupException explain(SetupException failure) {
    requireAlive();
    String advice =
        Stream.concat(
                running.values().stream().map(RunningDependency::advice),
                compose.stream().map(ComposeStack::advice))
            .flatMap(Optional::stream)
            .collect(Collectors.joining("\n"));
    return advice.isEmpty()
        ? failure
        : new SetupException(failure.getMessage() + "\n" + advice, failure);
  }

  /** Closes the harness's connections and the routes. The servers belong to the stage. */
  @Override
  public void close() {
    running.values().forEach(RunningDependency::close);
    routes.close();
  }

  /** The gates that stand before any of them. */
  public List<Gate> gates() {
    return routes.gates();
  }

  public RunningDependency get(String name) {
    return requireNonNull(running.get(name), name);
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
      String name, Dependency dependency, Stage stage, Scenario scenario, boolean gated) {
    Set<EffectType> faults =
        scenario.faults().stream()
            .filter(fault -> fault.target().equals(name))
            .map(fault -> EffectType.of(fault.effect()))
            .collect(Collectors.toSet());
    var start = new DependencyStart(name, stage, faults, this, gated ? dependency : null);
    starts.put(name, start);

    Function<DependencyStart, RunningDependency> starter;
    if (dependency instanceof ComposeService) {
      start.announced.complete(Map.of());
      starter = any -> compose.orElseThrow().start(name, faults, route -> routes.add(name, route));
    } else {
      starter = prepare(kindOf(name, dependency), dependency);
    }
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
}
