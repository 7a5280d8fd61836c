package dev.lastcall.recordings;

import dev.lastcall.scenario.SetupException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The units that the cells of one series name. Each example gives a cell's place and text. */
final class CellUnits {
  private final String series;
  private final List<Unit> known = new ArrayList<>();
  private String knownExample = "";
  private String unknown = "";
  private String unknownExample = "";
  private String bareExample = "";

  CellUnits(String series) {
    this.series = series;
  }

  void see(CellNumber amount, String example) {
    Unit unit = amount.unit();
    if (unit != null) {
      if (!known.isEmpty() && unit.measure() != known.get(0).measure()) {
        throw new BadRecording("%s changes its kind of unit at %s", Options.quote(series), example);
      }
      if (known.size() < 2 && known.stream().noneMatch(unit::sameAs)) {
        known.add(unit);
        knownExample = example;
      }
    } else if (!amount.unknownUnit().isEmpty()) {
      if (!unknown.isEmpty() && !unknown.equals(amount.unknownUnit())) {
        throw unlike(example);
      }
      unknownExample = unknown.isEmpty() ? example : unknownExample;
      unknown = amount.unknownUnit();
    } else if (bareExample.isEmpty() && amount.point() != 0 && amount.comma() != 0) {
      bareExample = example;
    }
  }

  /** The first two different units, without their prefixes. */
  List<Unit> known() {
    return known;
  }

  String knownExample() {
    return knownExample;
  }

  /** A cell that is not zero and has no unit, or empty. */
  String bareExample() {
    return bareExample;
  }

  /** The one unit that was not understood, with its first cell, or null. */
  @Nullable String unknown() {
    if (!unknown.isEmpty() && !bareExample.isEmpty()) {
      throw unlike(bareExample);
    }
    return unknown.isEmpty() ? null : Options.quote(unknown) + " (" + unknownExample + ")";
  }

  /** No option can say what two such cells mean, since it would be the same for both. */
  private SetupException unlike(String other) {
    return new BadRecording(
        "the unit %s (%s) is unknown, and differs from that of %s. Mend the cells, or export plain"
            + " numbers: in Grafana, turn off \"Formatted data\"",
        Options.quote(unknown), unknownExample, other);
  }
}
