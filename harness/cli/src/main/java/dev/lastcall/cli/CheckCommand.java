package dev.lastcall.cli;

import dev.lastcall.check.Judge;
import dev.lastcall.engine.log.TargetLog;
import dev.lastcall.engine.run.RunFolders;
import dev.lastcall.engine.runtime.FolderLock;
import dev.lastcall.files.read.ScenarioReader;
import dev.lastcall.history.History;
import dev.lastcall.history.Plan;
import dev.lastcall.report.HistoryFile;
import dev.lastcall.report.OutputFiles;
import dev.lastcall.report.Reports;
import dev.lastcall.report.SuiteIndex;
import dev.lastcall.report.write.WholeFile;
import dev.lastcall.scenario.Expect;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.verdict.Judgement;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "check", description = "Judges a saved run again, and redraws its reports.")
final class CheckCommand extends Subcommand {
  @Parameters(paramLabel = "RUN_FOLDER", description = "The folder of one run.")
  private Path folder = Path.of("");

  @Option(
      names = "--expect",
      paramLabel = "FILE",
      description =
          "Judges against this file's expectations. The reports go to a new folder inside the"
              + " run's.")
  private @Nullable Path expect;

  @Override
  @SuppressWarnings("try")
  public Integer call() {
    requireEnded();
    History history = HistoryFile.read(folder);
    if (expect != null) {
      history = history.with(History::plan, replan(history.plan(), expect));
    }
    Judgement judgement = Judge.judge(history);
    // The run's own reports stay, since they may be what a release was decided on.
    Path reports = expect == null ? folder : copy(history);
    OutputFiles.REPORTS.requireFreeIn(reports);
    try (FolderLock lock = RunFolders.lock(reports)) {
      Reports.write(reports, history, judgement);
    }
    Suite.print(history, judgement, reports, out());
    return ExitCode.of(judgement.verdict());
  }

  /** Says what became of a run that has left no history. */
  private void requireEnded() {
    if (!Files.isDirectory(folder)) {
      return;
    }
    RunFolders.requireUnused(folder);
    if (Files.exists(folder.resolve(HistoryFile.NAME)) || !OutputFiles.EVIDENCE.areIn(folder)) {
      return;
    }
    String why =
        Files.exists(folder.resolve(FolderLock.FILE_NAME))
            ? "Lastcall was killed, or the machine stopped, before it had saved the history"
            : "its history was not saved, because the disk was full or Lastcall was killed, or it"
                + " has been removed";
    throw new SetupException(
        "The run in %s has no verdict: %s. %s holds what was saved of the target's output. Repeat the run."
            .formatted(folder, why, folder.resolve(TargetLog.FILE_NAME)));
  }

  private Path copy(History history) {
    Path parent = folder.resolve(SuiteIndex.RECHECKED);
    RunFolders.requireUnused(parent);
    Path copy = RunFolders.fresh(parent);
    HistoryFile.write(copy, history);
    Path log = folder.resolve(TargetLog.FILE_NAME);
    if (Files.exists(log)) {
      WholeFile.write(copy.resolve(TargetLog.FILE_NAME), out -> Files.copy(log, out));
    }
    return copy;
  }

  private static Plan replan(Plan plan, Path file) {
    List<Expect> expects =
        ScenarioReader.readExpectations(
            file, plan.workloads().stream().map(Plan.Load::name).toList());
    List<Plan.Load> workloads = new ArrayList<>();
    for (int i = 0; i < expects.size(); i++) {
      Plan.Load old = plan.workloads().get(i);
      String context = expects.get(i).context();
      if (context != null && !context.equalsIgnoreCase(old.expect().context())) {
        throw new SetupException(
            "%s: expect.context is %s, but the run did not record that header. Run the scenario again."
                .formatted(file, context));
      }
      workloads.add(old.with(Plan.Load::expect, expects.get(i)));
    }
    return plan.with(Plan::workloads, workloads);
  }
}
