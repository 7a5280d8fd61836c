package dev.lastcall.engine.run;

import dev.lastcall.engine.clock.RunClock;
import dev.lastcall.engine.dependency.Dependencies;
import dev.lastcall.engine.fault.FaultTimeline;
import dev.lastcall.engine.http.TargetClient;
import dev.lastcall.engine.load.Arrivals;
import dev.lastcall.engine.load.Driver;
import dev.lastcall.engine.load.TaskIds;
import dev.lastcall.engine.load.Transport;
import dev.lastcall.engine.load.TransportKind;
import dev.lastcall.engine.load.Wiring;
import dev.lastcall.engine.log.Secrets;
import dev.lastcall.engine.log.TargetLog;
import dev.lastcall.engine.outcome.Collector;
import dev.lastcall.engine.outcome.Reading;
import dev.lastcall.engine.outcome.Sources;
import dev.lastcall.engine.runtime.Stage;
import dev.lastcall.engine.runtime.TargetProcess;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Stop;
import dev.lastcall.scenario.Workload;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;

/** The parts of one run, wired together: dependencies, target, driver, collector and faults. */
final class RunParts {

  final Scenario scenario;
  final RunThreads threads;
  final Progress progress;
  final Secrets secrets;
  final TargetLog log;
  final TargetClient client;
  final Dependencies dependencies;
  final TargetProcess target;
  final Arrivals arrivals;
  final Driver driver;
  final Collector collector;
  final FaultTimeline faults;
  final SetupSteps setup;
  final TargetLauncher launcher;

  /**
   * Starts the dependencies and the target, and prepares the rest while that starts up.
   *
   * @param closing takes each part that must be closed, in the order of opening
   */
  RunParts(
      Scenario scenario,
      Stage stage,
      TargetClient client,
      Arrivals arrivals,
      TargetLog log,
      Secrets secrets,
      RunThreads threads,
      Progress progress,
      Consumer<AutoCloseable> closing) {
    this.secrets = secrets;
    this.threads = threads;
    this.progress = progress;
    this.scenario = scenario;
    this.client = client;
    this.log = log;
    this.arrivals = arrivals;

    setup = new SetupSteps(scenario);
    dependencies = Dependencies.start(stage, scenario, secrets::value);
    closing.accept(dependencies);
    scenario
        .dependencies()
        .forEach(
            (name, it) -> {
              if (it.placeholders().contains("password")) {
                secrets.hide(List.of(dependencies.value(name + ".password")));
              }
            });
    launcher = new TargetLauncher(scenario.target(), stage, dependencies, log);
    target = launcher.target;
    progress.step("starting the target");
    launcher.launch();
    TaskIds ids = new TaskIds(arrivals, scenario.workloads());
    var wiring =
        new Wiring(
            this::value, () -> Readiness.wrongPort(this, target.site().port()), dependencies::get);
    List<Transport> transports = new ArrayList<>();
    for (Workload workload : scenario.workloads()) {
      Transport transport = TransportKind.of(workload.submit()).open(workload, wiring);
      closing.accept(transport);
      transports.add(transport);
    }
    driver = new Driver(scenario.workloads(), arrivals, ids, transports);
    faults = dependencies.timeline(scenario.faults());
    closing.accept(faults::finish);
    var sources =
        new Sources(scenario, target, faults, client, driver, ids, this::value, log::listen);
    collector = new Collector(sources, dependencies.observers(sources));
    closing.accept(collector);
  }

  /** Reads the outcomes on another thread, so that the run's own still hears Ctrl-C. */
  void poll(Reading reading, RunClock clock) throws InterruptedException {
    threads.perform("outcomes", () -> collector.poll(reading, clock));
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
    return stop != null && stop.signal() != null ? stop.signal() : target.site().stopSignal();
  }

  /** The value of a placeholder that all tasks share. */
  String value(String name) {
    return Objects.requireNonNullElseGet(setup.value(name), () -> launcher.value(name));
  }
}
