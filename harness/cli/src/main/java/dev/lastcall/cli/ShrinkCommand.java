package dev.lastcall.cli;

import static java.util.Objects.requireNonNull;

import dev.lastcall.engine.search.Shrinker;
import dev.lastcall.files.read.ScenarioReader;
import dev.lastcall.files.write.ScenarioWriter;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Target;
import dev.lastcall.scenario.Units;
import dev.lastcall.scenario.Words;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "shrink",
    description = "Reduces a failing scenario to the least that still fails the same check.")
final class ShrinkCommand implements Callable<Integer> {
  private static final String WRITTEN = "shrunk\\.(yaml|arrivals-\\d+\\.json)";

  @Parameters(paramLabel = "SCENARIO", description = "A scenario that fails.")
  private @Nullable Path file;

  @Option(
      names = "--check",
      paramLabel = "ID",
      description = "The check that must go on failing. Default: the first that fails.")
  private @Nullable String check;

  @Option(names = "--budget", paramLabel = "TIME", description = "How long to try. Default: 5m.")
  private String budget = "5m";

  @Option(
      names = "--repeats",
      paramLabel = "N",
      description = "How often the result must fail again. Default: 2.")
  private int repeats = 2;

  @Mixin private RunOptions options = new RunOptions();
  @Spec private @Nullable CommandSpec spec;

  @Override
  public Integer call() {
    CommandLine command = requireNonNull(spec).commandLine();
    Scenario scenario = options.scenario(requireNonNull(file));
    // Values from --env may be secrets, so the written scenario has the file's own target.
    Target target = ScenarioReader.read(file).target();
    Shrinker.Effort effort = new Shrinker.Effort(Units.time(budget), repeats);
    try (SearchRuns runs = new SearchRuns(scenario, options, command.getErr())) {
      List<Path> taken = SearchRuns.entries(options.out(), WRITTEN);
      if (!taken.isEmpty()) {
        throw new SetupException(
            taken.get(0) + " exists already. Remove it, or choose another folder with --out.");
      }
      Shrinker.Shrunk shrunk =
          Shrinker.shrink(scenario, check, effort, runs, InstantSource.system());
      runs.finish();
      Path result = options.out().resolve("shrunk.yaml");
      ScenarioWriter.write(shrunk.scenario().withTarget(target), result);
      print(scenario, shrunk, command.getOut());
      command
          .getOut()
          .println(
              "Wrote "
                  + result
                  + (target.equals(scenario.target()) ? "" : ". Run it with the same --env."));
      SecretWarning.print(shrunk.scenario().withTarget(target), result, command.getErr());
      return shrunk.confirmed() ? ExitCode.PASS : ExitCode.INCONCLUSIVE;
    }
  }

  private void print(Scenario original, Shrinker.Shrunk shrunk, PrintWriter out) {
    out.println("Before: " + Shrinker.size(original));
    out.println("After:  " + Shrinker.size(shrunk.scenario()));
    shrunk
        .scenario()
        .faults()
        .forEach(
            f ->
                out.println(
                    "  "
                        + f.effect().describe()
                        + " on "
                        + f.target()
                        + " at "
                        + Words.time(f.at())));
    out.println(
        shrunk.confirmed()
            ? "Confirmed: it failed "
                + shrunk.check()
                + " in "
                + Words.count(repeats + 1L, "run")
                + " of "
                + (repeats + 1L)
                + "."
            : "Not confirmed: it failed " + shrunk.check() + ", but not in every repeat.");
    if (shrunk.confirmed() && !shrunk.minimal()) {
      out.println(
          "It may shrink further: the budget ran out, or a smaller one failed only sometimes.");
    }
    out.println("Report: " + shrunk.attempt().folder().resolve("report.html"));
  }
}
