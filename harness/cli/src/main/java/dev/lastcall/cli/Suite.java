package dev.lastcall.cli;

import dev.lastcall.engine.run.OutputFolder;
import dev.lastcall.engine.run.RunResult;
import dev.lastcall.engine.run.Runner;
import dev.lastcall.engine.runtime.ServiceRuntime;
import dev.lastcall.history.History;
import dev.lastcall.report.OutputFiles;
import dev.lastcall.report.TerminalReport;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Words;
import dev.lastcall.verdict.Judgement;
import dev.lastcall.verdict.Verdict;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Runs scenarios one after another on one runtime, and prints each verdict. */
final class Suite {
  /** Returns the exit code. A set-up error ends its own scenario, and the rest still run. */
  static int run(List<Scenario> scenarios, RunningCommand command) {
    try (ServiceRuntime runtime = command.openRuntime()) {
      Runner runner = new Runner(runtime, command.progress());
      scenarios.forEach(runner::requireRunnable);
      Path parent = command.folder();
      List<Path> runs = scenarios.stream().map(one -> parent.resolve(one.name())).toList();
      try (OutputFolder folder =
          scenarios.size() > 1
              ? OutputFolder.claim(parent, runs, OutputFiles.INDEX)
              : OutputFolder.claim(parent, runs)) {
        folder.begin(runs);
        List<Verdict> verdicts = new ArrayList<>();
        for (Scenario scenario : scenarios) {
          command.err().println(scenario.name() + ", on the " + runtime.name() + " runtime");
          verdict(runner, scenario, command).ifPresent(verdicts::add);
        }
        folder.finish();
        return conclude(scenarios.size(), verdicts, folder.path(), command.out());
      }
    }
  }

  /** Runs one scenario. Empty after a set-up error. */
  private static Optional<Verdict> verdict(
      Runner runner, Scenario scenario, RunningCommand command) {
    Path folder = command.folder().resolve(scenario.name());
    try {
      RunResult result = runner.run(scenario, folder);
      print(result.history(), result.judgement(), folder, command.out());
      return Optional.of(result.judgement().verdict());
    } catch (SetupException e) {
      command.err().println("ERROR " + scenario.name() + ": " + e.getMessage());
      return Optional.empty();
    }
  }

  private static int conclude(int scenarios, List<Verdict> verdicts, Path folder, PrintWriter out) {
    int errors = scenarios - verdicts.size();
    if (scenarios > 1) {
      out.println(
          "%s: %s passed, %s failed, %s inconclusive, %s with a set-up error"
              .formatted(
                  Words.count(scenarios, "scenario"),
                  Collections.frequency(verdicts, Verdict.PASS),
                  Collections.frequency(verdicts, Verdict.FAIL),
                  Collections.frequency(verdicts, Verdict.INCONCLUSIVE),
                  errors));
      out.println("Index: " + folder.resolve("index.html"));
    }
    return errors > 0
        ? ExitCode.BAD_SETUP
        : ExitCode.of(verdicts.stream().reduce(Verdict.SKIPPED, Verdict::worse));
  }

  static void print(History history, Judgement judgement, Path folder, PrintWriter out) {
    out.println();
    out.println(TerminalReport.render(history, judgement).stripTrailing());
    out.println("Report: " + folder.resolve("report.html"));
    out.println();
  }
}
