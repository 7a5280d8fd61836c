package dev.lastcall.engine.certify;

import dev.lastcall.engine.run.RunFolders;
import dev.lastcall.engine.run.RunResult;
import dev.lastcall.engine.run.Runner;
import dev.lastcall.report.SuiteIndex;
import dev.lastcall.report.certificate.Certificate;
import dev.lastcall.report.write.WholeFile;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Words;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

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
   * removed first, so only a new one can remain.
   *
   * @throws SetupException if a scenario cannot run, or leaves no room to move its signal
   */
  public Certification certify(List<Scenario> scenarios, CertifyOptions options, Path out) {
    clear(out);
    if (scenarios.isEmpty()) {
      throw new SetupException("There is no scenario to certify.");
    }
    RunFolders.requireDistinct(scenarios);
    scenarios.forEach(runner::requireRunnable);
    Shard shard =
        new Shard(
            out,
            options,
            scenarios.stream().map(scenario -> Series.of(scenario, options)).toList());
    for (int i = 0; i < scenarios.size(); i++) {
      for (int run : shard.runs()) {
        runner.requireRunnable(shard.series().get(i).variant(scenarios.get(i), run));
      }
    }
    for (int i = 0; i < scenarios.size(); i++) {
      run(scenarios.get(i), shard.series().get(i), shard);
    }
    shard.save();
    SuiteIndex.write(out);
    return new Assessment(List.of(shard), out).conclude();
  }

  /**
   * Judges the saved runs of all shards again, and issues their certificate in {@code out}.
   *
   * @throws SetupException if a shard or a run is missing, damaged, given twice or of another plan
   *     or artifact
   */
  public static Certification merge(List<Path> shardFolders, Path out) {
    Certificate.withdraw(out);
    if (shardFolders.isEmpty()) {
      throw new SetupException("There is no shard to merge.");
    }
    List<Shard> shards = shardFolders.stream().map(Shard::read).toList();
    Agreement.requireWhole(shards);
    return new Assessment(shards, out).conclude();
  }

  /** Removes whatever in a folder vouches for an earlier certification. The runs stay. */
  private static void clear(Path out) {
    Certificate.withdraw(out);
    Stream.of(Shard.FILE, "index.html", "summary.md").map(out::resolve).forEach(WholeFile::delete);
  }

  private void run(Scenario scenario, Series series, Shard shard) {
    for (int run : shard.runs()) {
      RunResult result =
          runner.run(series.variant(scenario, run), series.folder(shard.folder(), run));
      String signal =
          series.signal(run).map(at -> "signal at " + Words.time(at)).orElse("as written");
      progress.accept(
          result.judgement().verdict().name()
              + " "
              + series.name()
              + " run "
              + run
              + " of "
              + shard.options().runs()
              + ", "
              + signal);
    }
  }
}
