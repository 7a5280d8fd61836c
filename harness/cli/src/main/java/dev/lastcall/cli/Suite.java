package dev.lastcall.cli;

import dev.lastcall.engine.run.RunResult;
import dev.lastcall.engine.run.Runner;
import dev.lastcall.engine.runtime.ServiceRuntime;
import dev.lastcall.history.History;
import dev.lastcall.report.SuiteIndex;
import dev.lastcall.report.TerminalReport;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Words;
import dev.lastcall.verdict.Judgement;
import dev.lastcall.verdict.Verdict;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Runs scenarios one after another on one runtime, and prints each verdict. */
final class Suite {
  private Suite() {}

  /** Returns the exit code. A set-up error ends its own scenario, and the rest still run. */
  static int run(List<Scenario> scenarios, RunOptions options, PrintWriter out, PrintWriter err) {
    Map<Verdict, Integer> verdicts = new EnumMap<>(Verdict.class);
    int errors = 0;
    try (ServiceRuntime runtime = options.openRuntime()) {
      Runner runner = new Runner(runtime, options.progress());
      scenarios.forEach(runner::requireRunnable);
      for (Scenario scenario : scenarios) {
        Path folder = options.out().resolve(scenario.name());
        err.println(scenario.name() + ", on the " + runtime.name() + " runtime");
        try {
          RunResult result = runner.run(scenario, folder);
          print(result.history(), result.judgement(), folder, out);
          verdicts.merge(result.judgement().verdict(), 1, Integer::sum);
        } catch (SetupException e) {
          err.println("ERROR " + scenario.name() + ": " + e.getMessage());
          errors++;
        }
      }
    }
    if (scenarios.size() > 1) {
      SuiteIndex.write(options.out());
      out.println(
          "%s: %s passed, %s failed, %s inconclusive, %s with a set-up error"
              .formatted(
                  Words.count(scenarios.size(), "scenario"),
                  verdicts.getOrDefault(Verdict.PASS, 0),
                  verdicts.getOrDefault(Verdict.FAIL, 0),
                  verdicts.getOrDefault(Verdict.INCONCLUSIVE, 0),
                  errors));
      out.println("Index: " + options.out().resolve("index.html"));
    }
    return errors > 0
        ? ExitCode.BAD_SETUP
        : ExitCode.of(verdicts.keySet().stream().reduce(Verdict.SKIPPED, Verdict::worse));
  }

  static void print(History history, Judgement judgement, Path folder, PrintWriter out) {
    out.println();
    out.println(TerminalReport.render(history, judgement).stripTrailing());
    out.println("Report: " + folder.resolve("report.html"));
    out.println();
  }
}
