package dev.lastcall.cli;

import dev.lastcall.engine.search.Axis;
import dev.lastcall.engine.search.GraceAxis;
import dev.lastcall.engine.search.LatencyAxis;
import dev.lastcall.engine.search.Limit;
import dev.lastcall.engine.search.LimitSearch;
import dev.lastcall.engine.search.RateAxis;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Units;
import java.nio.file.Path;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "limit",
    description = "Finds the rate, latency or grace at which a scenario stops passing.")
final class LimitCommand extends RunningCommand {
  private static final int REACH = 64;

  @Parameters(paramLabel = "SCENARIO", description = "A scenario file.")
  private Path file;

  @Option(
      names = "--axis",
      paramLabel = "rate|latency|grace",
      description = "What to vary. Default: rate.")
  private String axisName = "rate";

  @Option(
      names = "--dependency",
      paramLabel = "NAME",
      description = "Whose latency to vary, if there are several.")
  private @Nullable String dependency;

  @Option(
      names = "--min",
      paramLabel = "VALUE",
      description =
          "The lowest value to try, such as 10/s or 50ms. Default: a 64th of the scenario's own.")
  private @Nullable String min;

  @Option(
      names = "--max",
      paramLabel = "VALUE",
      description = "The highest value to try. Default: 64 times the scenario's own.")
  private @Nullable String max;

  @Option(
      names = "--precision",
      paramLabel = "SHARE",
      description = "How close the pass and the failure must come. Default: 5%%.")
  private String precision = "5%";

  @Option(names = "--runs", paramLabel = "N", description = "The most runs to make. Default: 20.")
  private int runs = 20;

  @Override
  public Integer call() {
    Scenario scenario = scenario(file);
    Axis axis = axis(scenario);
    double least =
        min == null
            ? Math.min(axis.start(), max == null ? axis.start() : value(max)) / REACH
            : value(min);
    double most = max == null ? Math.max(axis.start(), least) * REACH : value(max);
    LimitSearch.Bounds bounds = new LimitSearch.Bounds(least, most, Units.share(precision), runs);
    try (SearchRuns search = new SearchRuns(scenario, this)) {
      Limit limit = LimitSearch.find(axis, bounds, search);
      search.finish();
      limit.describe(axis).forEach(out()::println);
      return limit.found() ? ExitCode.PASS : ExitCode.INCONCLUSIVE;
    }
  }

  private Axis axis(Scenario scenario) {
    if (dependency != null && !axisName.equals("latency")) {
      throw new SetupException("--dependency goes with --axis latency.");
    }
    Set<String> names = scenario.dependencies().keySet();
    if (axisName.equals("latency") && dependency == null && names.size() != 1) {
      throw new SetupException(
          names.isEmpty()
              ? "The scenario has no dependency whose latency could be varied."
              : "Say whose latency to vary with --dependency. The scenario has " + names + ".");
    }
    return switch (axisName) {
      case "rate" -> new RateAxis(scenario);
      case "grace" -> new GraceAxis(scenario);
      case "latency" ->
          new LatencyAxis(scenario, dependency != null ? dependency : names.iterator().next());
      default ->
          throw new SetupException(
              "--axis is \"" + axisName + "\", but must be rate, latency or grace.");
    };
  }

  /** A bare number is a rate a second, or the size of a burst. */
  private double value(String text) {
    return axisName.equals("rate")
        ? Units.rate(text.matches("[\\d.]+") ? text + "/s" : text)
        : (double) Units.time(text).toMillis();
  }
}
