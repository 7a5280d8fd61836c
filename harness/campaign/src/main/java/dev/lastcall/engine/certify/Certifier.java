package dev.lastcall.engine.certify;

import dev.lastcall.engine.run.OutputFolder;
import dev.lastcall.engine.run.RunFolders;
import dev.lastcall.engine.run.RunResult;
import dev.lastcall.engine.run.Runner;
import dev.lastcall.engine.runtime.FolderLock;
import dev.lastcall.report.OutputFiles;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Words;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/**
 * Repeats scenarios across signal timings, and issues a certificate if every run passes. The runs
 * are ordinary ones: no check or guard is relaxed for them.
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

  /** As the other {@code certify}, and names the runs' folders before the first run begins. */
  public Certification certify(
      List<Scenario> scenarios, CertifyOptions options, Path out, Consumer<List<Path>> announce) {
    if (scenarios.isEmpty()) {
      throw new SetupException("There is no scenario to certify.");
    }
    RunFolders.requireDistinct(scenarios);
    scenarios.forEach(runner::requireRunnable);
    Shard shard =
        new Shard(out, options, scenarios.stream().map(it -> RunSeries.of(it, options)).toList());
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
      for (int i = 0; i < scenarios.size(); i++) {
        run(scenarios.get(i), shard.series().get(i), shard);
      }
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

  private void run(Scenario scenario, RunSeries series, Shard shard) {
    for (int run : shard.runs()) {
      RunResult result =
          runner.run(series.variant(scenario, run), series.folder(shard.folder(), run));
      String signal =
          series.signal(run).map(at -> "signal at " + Words.time(at)).orElse("as written");
      String verdict = result.judgement().verdict().name();
      progress.accept(
          "%s %s run %s of %s, %s"
              .formatted(verdict, series.name(), run, shard.options().runs(), signal));
    }
  }
}
