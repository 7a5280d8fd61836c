package dev.lastcall.cli;

import dev.lastcall.engine.run.Progress;
import dev.lastcall.engine.run.RunResult;
import dev.lastcall.engine.run.Runner;
import dev.lastcall.engine.runtime.ServiceRuntime;
import dev.lastcall.engine.search.Attempt;
import dev.lastcall.scenario.Scenario;
import java.io.PrintWriter;

/** The runs of one search, each in a numbered folder, on one runtime. */
final class SearchRuns implements Attempt.Runs, AutoCloseable {
  private final ServiceRuntime runtime;
  private final RunOptions options;
  private final PrintWriter err;
  private int count;

  SearchRuns(RunOptions options, PrintWriter err) {
    this.options = options;
    this.err = err;
    runtime = options.openRuntime();
  }

  @Override
  public Attempt run(Scenario scenario, String label) {
    Runner runner = new Runner(runtime, Progress.SILENT);
    runner.requireRunnable(scenario);
    err.println("Run " + ++count + ", on the " + runtime.name() + " runtime: " + label);
    RunResult result = runner.run(scenario, options.out().resolve(scenario.name() + "-" + count));
    Attempt attempt = new Attempt(result.judgement(), result.folder());
    err.println("  " + attempt.describe());
    return attempt;
  }

  @Override
  public void close() {
    runtime.close();
  }
}
