package dev.lastcall.cli;

import dev.lastcall.engine.search.Shrinker;
import dev.lastcall.files.read.ScenarioReader;
import dev.lastcall.files.write.ScenarioWriter;
import dev.lastcall.scenario.Fault;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Target;
import dev.lastcall.scenario.Units;
import dev.lastcall.scenario.Words;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "shrink",
    description = "Reduces a failing scenario to the least that still fails the same check.")
final class ShrinkCommand extends RunningCommand {
  private static final String WRITTEN = "shrunk\\.(yaml|arrivals-\\d+\\.json)";

  @Parameters(paramLabel = "SCENARIO", description = "A scenario that fails.")
  private Path file;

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

  @Override
  public Integer call() {
    Scenario scenario = scenario(file);
    // Values from --env may be secrets, so the written scenario has the file's own target.
    Target target = ScenarioReader.read(file).target();
    Shrinker.Effort effort = new Shrinker.Effort(Units.time(budget), repeats);
    try (SearchRuns runs = new SearchRuns(scenario, this)) {
      List<Path> taken = SearchRuns.entries(folder(), WRITTEN);
      if (!taken.isEmpty()) {
        throw new SetupException(
            taken.get(0) + " exists already. Remove it, or choose another folder with --out.");
      }
      Shrinker.Shrunk shrunk =
          Shrinker.shrink(scenario, check, effort, runs, InstantSource.system());
      runs.finish();
      Path result = folder().resolve("shrunk.yaml");
      Scenario written = shrunk.scenario().withTarget(target);
      ScenarioWriter.write(written, result);
      print(scenario, shrunk);
      String advice = target.equals(scenario.target()) ? "" : ". Run it with the same --env.";
      out().println("Wrote " + result + advice);
      SecretWarning.print(written, result, err());
      return shrunk.confirmed() ? ExitCode.PASS : ExitCode.INCONCLUSIVE;
    }
  }

  private void print(Scenario original, Shrinker.Shrunk shrunk) {
    PrintWriter out = out();
    out.println("Before: " + Shrinker.size(original));
    out.println("After:  " + Shrinker.size(shrunk.scenario()));
    for (Fault fault : shrunk.scenario().faults()) {
      String at = Words.time(fault.at());
      out.println("  " + fault.effect().describe() + " on " + fault.target() + " at " + at);
    }
    long runs = repeats + 1L;
    out.println(
        shrunk.confirmed()
            ? "Confirmed: it failed %s in %s runs of %s.".formatted(shrunk.check(), runs, runs)
            : "Not confirmed: it failed " + shrunk.check() + ", but not in every repeat.");
    if (shrunk.confirmed() && !shrunk.minimal()) {
      out.println(
          "It may shrink further: the budget ran out, or a smaller one failed only sometimes.");
    }
    out.println("Report: " + shrunk.attempt().folder().resolve("report.html"));
  }
}
