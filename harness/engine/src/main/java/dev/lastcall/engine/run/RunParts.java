package dev.lastcall.engine.run;

import dev.lastcall.engine.clock.RunClock;
import dev.lastcall.engine.dependency.Dependencies;
import dev.lastcall.engine.fault.FaultTimeline;
import dev.lastcall.engine.hold.Holder;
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
import dev.lastcall.scenario.Submit;
import dev.lastcall.scenario.Target;
import dev.lastcall.scenario.Workload;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The parts of one run, wired together: dependencies, target, driver, collector and faults. Each
 * replica has a copy with its own name, process and log.
 */
final class RunParts {

  final Scenario scenario;

  /** What the user reads it as, such as "replica 2". */
  final String name;

  final RunThreads threads;
  final Progress progress;
  final Secrets secrets;
  final TargetLog log;
  final TargetClient client;
  final Dependencies dependencies;
  final TargetProcess target;
  final Arrivals arrivals;
  final TaskIds ids;
  final Driver driver;
  final Collector collector;
  final FaultTimeline faults;
  final SetupSteps setup;
  final TargetLauncher launcher;
  final Aiming aiming;

  /** Null unless the stop is aimed. */
  final @Nullable Holder holder;

  private final TargetLog wholeLog;

  /** The life that is asked for a task's status. */
  private final AtomicReference<TargetProcess> asked;

  /**
   * Starts the dependencies and the target, and prepares the rest while those start up.
   *
   * @param closing takes each part that must be closed, in the order of opening
   */
  RunParts(
      Scenario scenario,
      Stage stage,
      Aiming aiming,
      TargetLog log,
      Secrets secrets,
      RunThreads threads,
      Progress progress,
      Consumer<AutoCloseable> closing) {
    this.secrets = secrets;
    this.threads = threads;
    this.progress = progress;
    this.scenario = scenario;

    wholeLog = log;
    this.log = scenario.replicated() ? log.ofReplica(0) : log;
    name = scenario.replicated() ? "replica 1" : "the target";
    this.aiming = aiming;
    arrivals = aiming.arrivals();

    setup = new SetupSteps(scenario);
    var prepared = new CompletableFuture<TargetProcess>();
    dependencies =
        Dependencies.start(
            stage,
            scenario,
            secrets::value,
            aiming.gated(),
            all ->
                prepared.complete(TargetLauncher.prepare(scenario.target(), stage::target, all)));
    closing.accept(dependencies);
    scenario
        .dependencies()
        .forEach(
            (key, it) -> {
              if (it.placeholders().contains("password")) {
                secrets.hide(List.of(dependencies.value(key + ".password")));
              }
            });
    target = prepared.join();
    launcher =
        new TargetLauncher(scenario.target(), target, dependencies, this.log, aiming.probeFiles());
    asked = new AtomicReference<>(target);
    progress.step("starting " + name);
    launcher.launch();
    client = new TargetClient(Submit.Protocol.of(scenario));
    closing.accept(client);
    ids = new TaskIds(arrivals, scenario.workloads());
    holder = aiming.prepare(dependencies, ids, target);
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
        new Sources(
            scenario,
            target,
            faults,
            client,
            driver,
            ids,
            this::value,
            log::listenToEach,
            () -> Objects.requireNonNull(asked.get()).endpoint());
    collector = new Collector(sources, dependencies.observers(sources));
    closing.accept(collector);
  }

  /** Prepares another replica, and does not start it. */
  RunParts(RunParts first, int life, Target spec) {
    scenario = first.scenario;
    threads = first.threads;
    progress = first.progress;
    secrets = first.secrets;
    client = first.client;
    dependencies = first.dependencies;
    arrivals = first.arrivals;
    aiming = first.aiming;
    holder = null;
    ids = first.ids;
    driver = first.driver;
    collector = first.collector;
    faults = first.faults;
    setup = first.setup;
    wholeLog = first.wholeLog;
    asked = first.asked;
    name = "replica " + (life + 1);
    log = wholeLog.ofReplica(life);
    target = TargetLauncher.prepare(spec, first.target::replica, dependencies);
    launcher = new TargetLauncher(spec, target, dependencies, log, Map.of());
  }

  /** Makes this the replica that is asked for a task's status. */
  void answerForAll() {
    asked.set(target);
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
