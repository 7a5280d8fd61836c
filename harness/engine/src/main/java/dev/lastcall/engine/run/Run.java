package dev.lastcall.engine.run;

import static java.util.Objects.requireNonNull;

import dev.lastcall.engine.clock.RunClock;
import dev.lastcall.engine.hold.Steps;
import dev.lastcall.engine.load.Arrivals;
import dev.lastcall.engine.load.RoundTrip;
import dev.lastcall.engine.load.WarmUp;
import dev.lastcall.engine.log.Secrets;
import dev.lastcall.engine.log.TargetLog;
import dev.lastcall.engine.runtime.ServiceRuntime;
import dev.lastcall.engine.runtime.Stage;
import dev.lastcall.history.Build;
import dev.lastcall.history.History;
import dev.lastcall.history.Mark;
import dev.lastcall.history.ProbeEvidence;
import dev.lastcall.history.Provenance;
import dev.lastcall.history.Sight;
import dev.lastcall.history.Tolerances;
import dev.lastcall.scenario.Records;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Words;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** One run, as a list of steps. Closing it stops everything that it started. */
final class Run implements AutoCloseable {
  private final Scenario scenario;
  private final ServiceRuntime runtime;
  private final Progress progress;
  private final Secrets secrets;
  private final Path folder;
  private final TargetLog log;
  private final HarnessLog ownLog;
  private final Watchdog watchdog;
  private final RunThreads threads = new RunThreads();
  private final Deque<AutoCloseable> opened = new ConcurrentLinkedDeque<>();
  private final Instant began = Instant.now();
  private @Nullable Provenance planned;
  private volatile String signal = "TERM";
  private volatile String digest = "";

  private @Nullable Flood flood;

  Run(Scenario scenario, ServiceRuntime runtime, Progress progress, Secrets secrets, Path folder) {
    this.folder = folder;
    this.scenario = scenario;
    this.runtime = runtime;
    this.progress = progress;
    this.secrets = secrets;
    log = new TargetLog(secrets);
    ownLog = new HarnessLog(folder, secrets);
    watchdog = new Watchdog(ownLog, progress);
  }

  /** A target that is ready, and has done its trial tasks. */
  private record Ready(RunParts parts, Trial trial, Preparation before) {}

  /** Learns the steps of the only workload's tasks, and sends no load. */
  Steps survey() throws InterruptedException {
    Ready ready = begin(true);
    watchdog.expect("learning the steps", new TimePlan(scenario).preparing());
    return new Survey(ready.parts, ready.trial, ready.before.taskTime()).take();
  }

  private Ready begin(boolean surveying) throws InterruptedException {
    TimePlan plan = new TimePlan(scenario);
    watchdog.expect("starting", TimePlan.STARTING);
    Disks.requireRoom(folder);
    open(log.follow(folder.resolve(TargetLog.FILE_NAME)));
    Arrivals arrivals = new Arrivals(RolloutLoad.of(scenario));

    RunThreads warming = open(new RunThreads());
    BooleanSupplier warm =
        warming.start("warm-up", () -> WarmUp.transports(scenario.workloads(), arrivals));
    Stage stage = open(runtime.stage());
    // A pull or a build can take minutes, and this thread must stay free to hear Ctrl-C.
    RunParts parts =
        threads.fetch("start", () -> start(stage, new Aiming(scenario, arrivals, surveying)));
    watchdog.expect("preparing", plan.preparing());
    Trial trial = new Trial(parts);
    try {
      return new Ready(parts, trial, prepare(parts, trial, warming, warm));
    } catch (SetupException e) {
      throw parts.dependencies.explain(e);
    }
  }

  void perform() throws InterruptedException {
    TimePlan plan = new TimePlan(scenario);
    Ready ready = begin(false);
    RunParts parts = ready.parts;
    parts.collector.loadBegins();
    parts.faults.prepare();
    boolean open = scenario.rollout() != null;
    String tasks = Words.count(open ? scenario.tasks() : parts.arrivals.size(), "task");
    progress.step(
        "sending "
            + tasks
            + " over "
            + Words.time(scenario.length())
            + (open ? ", and more until the rollout is over" : ""));
    flood = new Flood(parts, ready.before, folder);
    log.loadBegins(flood.clock());
    watchdog.expect("the load", plan.loading());
    flood.load();
    watchdog.expect("settling", plan.settling());
    flood.settle();
  }

  private Preparation prepare(RunParts parts, Trial trial, RunThreads warming, BooleanSupplier warm)
      throws InterruptedException {
    DependencyWatch watch = new DependencyWatch(parts.dependencies, threads);
    progress.step("waiting for the target to be ready");
    // While the target starts, there is time for these.
    parts.faults.warm();
    Build build = threads.fetch("commits", () -> Builds.withCommits(parts));
    planned =
        Plans.provenance(scenario, runtime.name(), began, digest).with(Provenance::build, build);
    new Readiness(parts).await("");
    long ready = System.nanoTime();
    threads.perform("services", parts.dependencies::targetIsReady);
    parts.launcher.archive.note().ifPresent(progress::step);
    if (!warming.await(TimePlan.WARM_UP, warm)) {
      ownLog.dumpThreads("the warm-up was cancelled");
    }
    // It must not compete with the load.
    warming.close();
    parts.setup.run(parts);
    progress.step("sending a trial task");
    Duration taskTime = trial.run();
    Tolerances tolerances =
        Tolerances.forRoundTrip(
            RoundTrip.to(parts.target.endpoint()).orElse(Tolerances.UNMEASURED.roundTrip()));
    ReplicaSet replicas = scenario.replicated() ? ReplicaSet.around(parts, ready) : null;
    planned = planned.with(Provenance::build, Builds.withNewCommit(build, replicas));
    return new Preparation(ready, taskTime, tolerances, watch, replicas);
  }

  private RunParts start(Stage stage, Aiming aiming) {
    if (!scenario.dependencies().isEmpty()) {
      progress.step("starting " + String.join(" and ", scenario.dependencies().keySet()));
    }
    RunParts parts =
        new RunParts(scenario, stage, aiming, log, secrets, threads, progress, this::open);
    signal = parts.signal();
    digest = parts.target.digest();
    return parts;
  }

  /** Ends the recording, and returns all that the run has seen. */
  History history(@Nullable String cutShort) {
    watchdog.expect("saving and cleaning up", TimePlan.SLACK.multipliedBy(4));
    threads.close();

    History seen =
        flood == null
            ? unstarted(cutShort)
            : flood.history(signal, requireNonNull(planned), cutShort);
    return new Redaction(secrets).of(seen);
  }

  private History unstarted(@Nullable String cutShort) {
    LifeRecord life = new LifeRecord(0, 0);
    life.probe = ProbeEvidence.absent("the load never began");
    return Records.blank(History.class)
        .with(
            History::plan, Plans.of(scenario, signal, workload -> Sight.plain(Sight.Kind.UNKNOWN)))
        .with(History::provenance, Plans.provenance(scenario, runtime.name(), began, digest))
        .with(History::tolerances, Tolerances.UNMEASURED)
        .with(History::lives, List.of(life.life(digest, false)))
        .with(History::marks, List.of(new Mark(Mark.Kind.ENDED, 0)))
        .with(History::cutShort, cutShort);
  }

  /** Saves the threads of a harness that has failed, and returns where. */
  Path dumpThreads() {
    return ownLog.dumpThreads("Lastcall itself failed");
  }

  void saveLog() throws IOException {
    log.save(
        folder.resolve(TargetLog.FILE_NAME),
        flood != null ? flood.clock() : RunClock.startingIn(Duration.ZERO));
  }

  private <T extends AutoCloseable> T open(T part) {
    opened.push(part);
    return part;
  }

  @Override
  public void close() {
    threads.close();
    for (AutoCloseable part : opened) {
      try {
        part.close();
      } catch (Exception e) {
        progress.step("clean-up: " + secrets.redact(String.valueOf(e.getMessage())));
      }
    }
    watchdog.close();
    ownLog.close();
  }
}
