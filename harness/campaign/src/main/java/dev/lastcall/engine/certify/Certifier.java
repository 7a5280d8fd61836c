package dev.lastcall.engine.certify;

import dev.lastcall.engine.run.OutputFolder;
import dev.lastcall.engine.run.RunFolders;
import dev.lastcall.engine.run.RunResult;
import dev.lastcall.engine.run.Runner;
import dev.lastcall.engine.runtime.FolderLock;
import dev.lastcall.report.OutputFiles;
import dev.lastcall.scenario.Dependency;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Words;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Repeats scenarios across signal timings, aims a stop at each step of a task, and issues a
 * certificate if every run passes.
 */
public final class Certifier {
  private final Runner runner;
  private final Consumer<String> progress;

  /** {@code progress} is given a line as each run ends. */
  public Certifier(Runner runner, Consumer<String> progress) {
    this.runner = runner;
    this.progress = progress;
  }

  /**
   * Makes the runs of one shard, or all of them, below {@code out}. An earlier certificate there is
   * removed before the first run, so only a new one can remain. A refused call changes nothing.
   *
   * @throws SetupException if a scenario cannot run or leaves no room to move its signal, or if the
   *     folder cannot be used
   */
  public Certification certify(List<Scenario> scenarios, CertifyOptions options, Path out) {
    return certify(scenarios, options, out, runs -> {});
  }

  /** As the other {@code certify}, and names the runs' folders before those runs begin. */
  public Certification certify(
      List<Scenario> scenarios, CertifyOptions options, Path out, Consumer<List<Path>> announce) {
    if (scenarios.isEmpty()) {
      throw new SetupException("There is no scenario to certify.");
    }
    RunFolders.requireDistinct(scenarios);
    scenarios.forEach(runner::requireRunnable);
    if (options.jobs() > 1) {
      scenarios.forEach(Certifier::requireApart);
    }
    Shard shard =
        new Shard(
            out,
            options,
            scenarios.stream().map(it -> RunSeries.of(it, options)).toList(),
            new ConcurrentHashMap<>());
    for (int i = 0; i < scenarios.size(); i++) {
      for (int run : shard.runs()) {
        runner.requireRunnable(shard.series().get(i).variant(scenarios.get(i), run));
      }
    }
    List<Path> runs = shard.runFolders();
    try (OutputFolder folder =
        OutputFolder.claim(
            out, runs, OutputFiles.INDEX, OutputFiles.SHARD, OutputFiles.CERTIFICATE)) {
      folder.begin(runs);
      announce.accept(runs);
      Jobs jobs = new Jobs(options.jobs());
      jobs.run(forEach(scenarios, shard, this::timedRuns));
      jobs.run(forEach(scenarios, shard, this::learning));
      List<Path> aimed = shard.aimedFolders();
      folder.begin(aimed);
      announce.accept(aimed);
      jobs.run(forEach(scenarios, shard, this::aimedRuns));
      shard.save();
      folder.finish();
      return new Assessment(List.of(shard), out).conclude();
    }
  }

  /**
   * Judges the saved runs of all shards again, and issues their certificate in {@code out}.
   *
   * @throws SetupException if a shard or a run is missing, damaged, given twice or of another plan
   *     or artifact. Nothing has then been changed
   */
  @SuppressWarnings("try")
  public static Certification merge(List<Path> shardFolders, Path out) {
    if (shardFolders.isEmpty()) {
      throw new SetupException("There is no shard to merge.");
    }
    List<Shard> shards = shardFolders.stream().map(Shard::read).toList();
    Agreement.requireWhole(shards);
    Assessment assessment = new Assessment(shards, out);
    RunFolders.requireUnused(out);
    OutputFiles.CERTIFICATE.requireFreeIn(out);
    try (FolderLock lock = RunFolders.lock(out)) {
      OutputFiles.CERTIFICATE.removeFrom(out);
      return assessment.conclude();
    }
  }

  /** Runs that shared a dependency would take each other's work. */
  private static void requireApart(Scenario scenario) {
    scenario
        .dependencies()
        .forEach(
            (name, dependency) -> {
              if (dependency instanceof Dependency.Running) {
                throw new SetupException(
                    "Runs side by side would share the running container \""
                        + name
                        + "\". Use one job.");
              }
            });
  }

  private interface Planner {
    Stream<Runnable> plan(Scenario scenario, RunSeries series, Shard shard);
  }

  private static List<Runnable> forEach(List<Scenario> scenarios, Shard shard, Planner planner) {
    return IntStream.range(0, scenarios.size())
        .boxed()
        .flatMap(i -> planner.plan(scenarios.get(i), shard.series().get(i), shard))
        .toList();
  }

  private Stream<Runnable> timedRuns(Scenario scenario, RunSeries series, Shard shard) {
    return shard.runs().stream()
        .map(
            run -> {
              String signal =
                  series.signal(run).map(at -> "signal at " + Words.time(at)).orElse("as written");
              return making(
                  series.variant(scenario, run),
                  series.folder(shard.folder(), run),
                  "run %s of %s, %s".formatted(run, shard.options().runs(), signal));
            });
  }

  private Stream<Runnable> learning(Scenario scenario, RunSeries series, Shard shard) {
    return scenario.stop() == null || !shard.options().aimed()
        ? Stream.empty()
        : Stream.of(() -> shard.aimed().put(series.name(), AimedPlan.learn(scenario, runner)));
  }

  private Stream<Runnable> aimedRuns(Scenario scenario, RunSeries series, Shard shard) {
    return shard.aimed(series).of(shard.options()).stream()
        .map(
            run ->
                making(
                    shard.aimed(series).variant(run, scenario),
                    run.folder(shard.folder(), series.name()),
                    "aimed at " + run.spelled()));
  }

  private Runnable making(Scenario variant, Path folder, String which) {
    return () -> {
      RunResult result = runner.run(variant, folder);
      progress.accept(result.judgement().verdict().name() + " " + variant.name() + " " + which);
    };
  }
}
