package dev.lastcall.engine.search;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a scenario stops passing.
 *
 * @param lastPass the hardest value that broke no promise, or null if none was found
 * @param firstFail the easiest value that failed, or null if none was found
 * @param unclear the easiest value past {@code lastPass} that says nothing about the target, or
 *     null
 * @param found whether the pass and the failure are as close as was asked
 */
public record Limit(
    @Nullable Point lastPass, @Nullable Point firstFail, @Nullable Point unclear, boolean found) {

  /** A value on the axis, and its run. */
  public record Point(double value, Attempt attempt) {}

  /** The result as lines of text. */
  public List<String> describe(Axis axis) {
    List<String> lines = new ArrayList<>();
    if (found && lastPass != null && firstFail != null) {
      lines.add(
          "The limit lies between %s and %s."
              .formatted(axis.show(lastPass.value()), axis.show(firstFail.value())));
    } else if (unclear != null) {
      lines.add(
          "The limit was not found: a run was inconclusive twice, and says nothing about the"
              + " target.");
    } else if (lastPass == null || firstFail == null) {
      lines.add(
          "The limit was not found: no value tried "
              + (lastPass == null ? "passes" : "fails")
              + ". Search further with --min, --max or --runs.");
    } else {
      lines.add("The limit was not narrowed down as far as asked. Allow more runs with --runs.");
    }
    for (Point point : Arrays.asList(lastPass, unclear, firstFail)) {
      if (point != null) {
        lines.add("  " + axis.show(point.value()) + " " + point.attempt().describe());
        lines.add("    " + point.attempt().folder().resolve("report.html"));
      }
    }
    return lines;
  }
}
