package dev.lastcall.recordings;

import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Words;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The units that the cells of one series name. Each example gives a cell's place and text. */
final class CellUnits {
  private final String series;
  // The first two different units, without their prefixes.
  private final List<Unit> known = new ArrayList<>();
  private String knownExample = "";
  private String unknown = "";
  private String unknownExample = "";
  // A cell that is not zero and has no unit.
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

  boolean anyKnown() {
    return !known.isEmpty();
  }

  /** What the values stand for, if a cell names a unit. The series' label may name one too. */
  SeriesMeaning meaning(String label, FileScan scan) {
    Unit first = known.get(0);
    Unit named = SeriesName.unit(label, scan.measure);
    String said = scan.options.text("values");
    Unit given = scan.measure.unit(said);
    if (first.measure() != scan.measure || (given == null && !said.isEmpty())) {
      throw new BadRecording(
          "%s has the unit of %s, so it cannot be read as %s",
          Options.quote(series),
          switch (first.measure()) {
            case REQUESTS -> "a rate";
            case LATENCY -> "a latency";
            case SHARE -> "a share";
          },
          said.isEmpty() ? "a series of " + Words.of(scan.measure) : said);
    }
    // A panel's unit is only a label, which may be wrong for its query.
    boolean ofQuery = scan.measure == Measure.REQUESTS && Query.isOne(label);
    if (ofQuery && named != null && known.size() == 1 && !named.sameAs(first)) {
      if (given == null) {
        String doubt = " does not yield the unit of " + knownExample;
        throw SeriesMeaning.ask("the query " + Options.quote(label) + doubt, scan);
      }
      return new SeriesMeaning(SeriesMeaning.Kind.LEVEL, given.factor(), true, "");
    }
    if (given != null) {
      String kept =
          String.format(
              "Cells keep their own unit, as at %s. The option values holds only for cells that"
                  + " have none.",
              knownExample);
      return SeriesMeaning.level(given, known.stream().anyMatch(given::sameAs) ? "" : kept);
    }
    if (named == null && known.size() > 1 && !bareExample.isEmpty()) {
      throw SeriesMeaning.ask(bareExample + " has no unit, among cells with several", scan);
    }
    return SeriesMeaning.level(named == null ? first : named, "");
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
