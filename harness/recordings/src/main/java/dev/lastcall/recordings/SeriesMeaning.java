package dev.lastcall.recordings;

import dev.lastcall.recordings.TimeSeries.Sample;
import dev.lastcall.scenario.SetupException;

/**
 * What a series' values stand for. A cell's own unit comes first, then the {@code values} option,
 * then the series' name.
 *
 * @param factor turns a level with no unit of its own into the measure's unit
 * @param overrules whether the factor holds for cells with a unit too
 * @param note what was taken for granted, or empty
 */
record SeriesMeaning(Kind kind, double factor, boolean overrules, String note) {

  enum Kind {
    /** A rate, a latency or a share, which holds through its interval. */
    LEVEL,
    /** The requests in each interval. */
    COUNT,
    /** A running total, which a restart sets back to zero. */
    TOTAL
  }

  SeriesMeaning(Kind kind, double factor, String note) {
    this(kind, factor, false, note);
  }

  /** The values are those that are not missing; the step is the usual interval. */
  static SeriesMeaning of(TimeSeries series, double[] values, long step, FileScan scan) {
    String said = scan.options.word("values");
    Unit given = scan.measure.unit(scan.options.text("values"));
    UnitHint stated = SeriesName.read(series.label(), scan.measure);
    String unknown = series.units.unknown();
    if (unknown != null && said.isEmpty()) {
      throw ask("the unit " + unknown + " is unknown", scan);
    }
    if (series.units.anyKnown()) {
      return series.units.meaning(series.label(), scan);
    }
    if (!said.isEmpty()) {
      return given != null
          ? level(given, "")
          : new SeriesMeaning(said.equals("total") ? Kind.TOTAL : Kind.COUNT, 1, "");
    }
    if (stated instanceof UnitHint.In in) {
      return level(in.unit(), converted(series.label(), in.unit()));
    }
    if (stated instanceof UnitHint.Counts) {
      return new SeriesMeaning(Kind.COUNT, 1, "");
    }
    String subject = "the values of " + Options.quote(series.label());
    if (stated instanceof UnitHint.Unclear unclear && !unclear.part().equals(series.label())) {
      throw ask(
          "it is unclear what " + Options.quote(unclear.part()) + " means for " + subject, scan);
    }
    SeriesMeaning judged =
        stated instanceof UnitHint.Nothing && scan.measure == Measure.REQUESTS
            ? UnitGuess.judge(series, values, step)
            : null;
    if (judged == null) {
      throw ask("it is unclear what " + subject + " are", scan);
    }
    return judged;
  }

  /** A level's value in the measure's own unit. */
  double level(Sample sample) {
    return sample.value() * (sample.unit() == null || overrules ? factor : sample.unit().factor());
  }

  /** The rows will not show the file's numbers, so the user is told why. */
  private static String converted(String label, Unit unit) {
    if (unit.measure() != Measure.REQUESTS || unit.sameAs(Unit.per(1)) || !Query.isOne(label)) {
      return "";
    }
    String meaning =
        unit.factor() < 1
            ? "the requests in " + Math.round(1 / unit.factor()) + " s"
            : "in units of " + Math.round(unit.factor()) + " requests a second";
    return "By its query, each value of %s is %s. If it is not, give %s."
        .formatted(Options.quote(label), meaning, Options.flag("values"));
  }

  static SetupException ask(String doubt, FileScan scan) {
    return new BadRecording(
        "%s. Choose %s with %s", doubt, scan.measure.choices(), Options.flag("values"));
  }

  static SeriesMeaning level(Unit unit, String note) {
    return new SeriesMeaning(Kind.LEVEL, unit.factor(), note);
  }
}
