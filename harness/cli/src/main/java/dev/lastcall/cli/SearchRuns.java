package dev.lastcall.cli;

import dev.lastcall.engine.run.OutputFolder;
import dev.lastcall.engine.run.Progress;
import dev.lastcall.engine.run.RunResult;
import dev.lastcall.engine.run.Runner;
import dev.lastcall.engine.runtime.ServiceRuntime;
import dev.lastcall.engine.search.Attempt;
import dev.lastcall.scenario.Scenario;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The runs of one search, each in a numbered folder, on one runtime. */
final class SearchRuns implements Attempt.Runs, AutoCloseable {
  private final ServiceRuntime runtime;
  private final Runner runner;
  private final OutputFolder out;
  private final PrintWriter err;
  private int count;

  /** Refuses now whatever would be in the way of any run, since their number is not known. */
  SearchRuns(Scenario scenario, RunningCommand command) {
    err = command.err();
    runtime = command.openRuntime();
    try {
      runner = new Runner(runtime, Progress.SILENT);
      runner.requireRunnable(scenario);
      String numbered = Pattern.quote(scenario.name()) + "-[1-9]\\d{0,3}";
      out = OutputFolder.claim(command.folder(), entries(command.folder(), numbered));
    } catch (RuntimeException e) {
      runtime.close();
      throw e;
    }
  }

  /** What a folder holds under names of this pattern, in any case. */
  static List<Path> entries(Path folder, String pattern) {
    return Stream.of(Objects.requireNonNullElse(folder.toFile().list(), new String[0]))
        .filter(Pattern.compile(pattern, Pattern.CASE_INSENSITIVE).asMatchPredicate())
        .sorted()
        .map(folder::resolve)
        .toList();
  }

  @Override
  public Attempt run(Scenario scenario, String label) {
    runner.requireRunnable(scenario);
    err.println("Run " + ++count + ", on the " + runtime.name() + " runtime: " + label);
    Path folder = out.path().resolve(scenario.name() + "-" + count);
    out.begin(List.of(folder));
    RunResult result = runner.run(scenario, folder);
    Attempt attempt = new Attempt(result.judgement(), result.folder());
    err.println("  " + attempt.describe());
    return attempt;
  }

  /** Says that the search has come to its end. */
  void finish() {
    out.finish();
  }

  @Override
  public void close() {
    try (out) {
      runtime.close();
    }
  }
}
