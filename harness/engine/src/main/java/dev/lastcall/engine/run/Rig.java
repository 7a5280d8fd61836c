package dev.lastcall.engine.run;

import static java.util.Objects.requireNonNull;

import dev.lastcall.engine.dependency.Dependencies;
import dev.lastcall.engine.fault.FaultTimeline;
import dev.lastcall.engine.http.TargetClient;
import dev.lastcall.engine.load.Arrivals;
import dev.lastcall.engine.load.Driver;
import dev.lastcall.engine.load.TaskIds;
import dev.lastcall.engine.load.Transport;
import dev.lastcall.engine.load.TransportKind;
import dev.lastcall.engine.log.Secrets;
import dev.lastcall.engine.log.TargetLog;
import dev.lastcall.engine.outcome.Collector;
import dev.lastcall.engine.outcome.Sources;
import dev.lastcall.engine.probe.ProbeAgent;
import dev.lastcall.engine.runtime.Stage;
import dev.lastcall.engine.runtime.TargetProcess;
import dev.lastcall.scenario.Placeholders;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Stop;
import dev.lastcall.scenario.Target;
import dev.lastcall.scenario.Workload;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;

/** The parts of one run, wired together: dependencies, target, driver, collector and faults. */
final class Rig {
  private static final String JAVA_OPTIONS = "JAVA_TOOL_OPTIONS";

  final Scenario scenario;
  final TargetLog log;
  final TargetClient client;
  final Dependencies dependencies;
  final TargetProcess target;
  final Driver driver;
  final Collector collector;
  final FaultTimeline faults;
  private final Secrets secrets;

  /**
   * Starts the dependencies, and prepares the rest.
   *
   * @param closing takes each part that must be closed, in the order of opening
   */
  Rig(
      Scenario scenario,
      Stage stage,
      TargetClient client,
      Arrivals arrivals,
      TargetLog log,
      Secrets secrets,
      Consumer<AutoCloseable> closing) {
    this.scenario = scenario;
    this.client = client;
    this.log = log;
    this.secrets = secrets;
    Scenario filled = CallerValues.fillNames(scenario, secrets);
    dependencies = Dependencies.start(stage, filled);
    closing.accept(dependencies);
    Target spec = filled.target();
    target =
        stage.target(spec, spec.ready().port() != null || Placeholders.usedBy(spec, "ready-port"));
    TaskIds ids = new TaskIds(arrivals, scenario.workloads());
    List<Transport> transports = new ArrayList<>();
    for (Workload workload : scenario.workloads()) {
      Transport transport =
          TransportKind.of(workload.submit())
              .open(workload, this::value, () -> Readiness.wrongPort(this, target.port()));
      closing.accept(transport);
      transports.add(transport);
    }
    driver = new Driver(scenario.workloads(), arrivals, ids, transports);
    faults = new FaultTimeline(dependencies, scenario);
    closing.accept(faults::finish);
    collector =
        new Collector(
            new Sources(
                scenario,
                target,
                dependencies,
                faults,
                client,
                driver,
                ids,
                this::value,
                log::listen));
    closing.accept(collector);
  }

  /** Starts the target's first life. */
  void launch() {
    Target spec = scenario.target();
    Map<String, String> env = new LinkedHashMap<>();
    spec.env().forEach((name, text) -> env.put(name, Placeholders.fill(text, this::value)));
    if (spec.probe()) {
      String own = env.getOrDefault(JAVA_OPTIONS, target.baseEnvironment().get(JAVA_OPTIONS));
      env.put(JAVA_OPTIONS, ProbeAgent.javaToolOptions(target.tools(), own));
    }
    target.start(
        new TargetProcess.Launch(
            fill(spec.command()),
            fill(spec.args()),
            env,
            spec.probe() ? ProbeAgent.files() : Map.of(),
            log));
  }

  /** Whether the target's present life is over. */
  boolean exited() {
    return target.ended().isDone();
  }

  /** How the present life ended. */
  TargetProcess.Ended ended() {
    try {
      return target.ended().join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof SetupException setup ? setup : e;
    }
  }

  String signal() {
    Stop stop = scenario.stop();
    return stop != null && stop.signal() != null ? stop.signal() : target.stopSignal();
  }

  private List<String> fill(List<String> texts) {
    return texts.stream().map(text -> Placeholders.fill(text, this::value)).toList();
  }

  private String value(String name) {
    return switch (name) {
      case "port" -> Integer.toString(target.port());
      case "ready-port" -> Integer.toString(target.readyPort());
      case "host" -> target.host();
      case "work" -> target.work();
      default ->
          name.startsWith(CallerValues.PREFIX)
              ? secrets.value(name.substring(CallerValues.PREFIX.length()))
              : requireNonNull(dependencies.placeholders().get(name), name);
    };
  }
}
