package dev.lastcall.engine.trace;

import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Words;
import java.util.Arrays;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What a series' values stand for.
 *
 * @param factor turns a level into the measure's own unit
 * @param note what was taken for granted, or empty
 */
record Meaning(Kind kind, double factor, String note) {

  enum Kind {
    /** A rate, a latency or a share, which holds through its interval. */
    LEVEL,
    /** The requests in each interval. */
    COUNT,
    /** A running total, which a restart sets back to zero. */
    TOTAL
  }

  private static final Map<String, Double> FACTORS =
      Map.of(
          "rates",
          1.0,
          "per-minute",
          1 / 60.0,
          "seconds",
          1.0,
          "milliseconds",
          1e-3,
          "percent",
          0.01,
          "fraction",
          1.0);
  private static final Pattern COUNTER =
      Pattern.compile("_total\\b|_count\\{|cumulative|running.total");
  private static final Pattern COUNT =
      Pattern.compile("increase|count_over_time|(?<!\\p{L})count(?!\\p{L})");
  private static final Pattern LOAD = Pattern.compile("req|hits|calls|arrivals|value|load|traffic");

  /** The values are those that are not missing; the step is the usual interval. */
  static Meaning of(Series series, double[] values, long step, Scan scan) {
    String said = scan.options.word("values");
    Unit inCells = series.unit();
    if (inCells != null) {
      if (inCells.measure() != scan.measure || said.equals("counts") || said.equals("total")) {
        throw new SetupException(
            Options.quote(series.name)
                + " has the unit of "
                + switch (inCells.measure()) {
                  case REQUESTS -> "a rate";
                  case LATENCY -> "a latency";
                  case SHARE -> "a share";
                }
                + ", so it cannot be read as "
                + (said.isEmpty() ? "a series of " + Words.of(scan.measure) : said));
      }
      return level(1);
    }
    if (!said.isEmpty()) {
      Double factor = FACTORS.get(said);
      return factor != null
          ? level(factor)
          : new Meaning(said.equals("total") ? Kind.TOTAL : Kind.COUNT, 1, "");
    }
    Unit inName = Unit.inName(series.label, scan.measure);
    Meaning meaning =
        inName != null
            ? level(inName.factor())
            : scan.measure == Measure.REQUESTS ? ofLoad(series, values, step) : null;
    if (meaning == null) {
      throw new SetupException(
          "it is unclear what the values of "
              + Options.quote(series.name)
              + " are. Choose "
              + (scan.measure == Measure.REQUESTS
                  ? "rates (a second), per-minute, counts (in each interval), total (a running"
                      + " total) or events (a request a row)"
                  : String.join(" or ", scan.measure.choices()))
              + " with "
              + Options.flag("values"));
    }
    return meaning;
  }

  private static @Nullable Meaning ofLoad(Series series, double[] values, long step) {
    String name = Options.fold(series.label.replaceAll("(?<=\\p{Ll})(?=\\p{Lu})", " "));
    boolean whole = Arrays.stream(values).allMatch(value -> value == Math.rint(value));
    boolean climbs = whole && climbs(values);
    if (name.contains("increase(")) {
      return new Meaning(Kind.COUNT, 1, "");
    }
    if (COUNTER.matcher(name).find() && falls(values) <= 1 + values.length / 20) {
      return climbs || series.origin == Series.Origin.PROMETHEUS
          ? new Meaning(Kind.TOTAL, 1, "")
          : null;
    }
    if (climbs || Unit.inName(name, Measure.LATENCY) != null) {
      return null;
    }
    if (COUNT.matcher(name.replaceAll("\\{.*", "")).find()) {
      return new Meaning(Kind.COUNT, 1, "");
    }
    boolean dashboard = series.origin != Series.Origin.OTHER;
    boolean load = dashboard || LOAD.matcher(name).find();
    if (load && step == Times.SECOND) {
      return level(1);
    }
    return dashboard || (load && !whole)
        ? new Meaning(
            Kind.LEVEL,
            1,
            "Read "
                + Options.quote(series.name)
                + " as requests a second. If it is not, give "
                + Options.flag("values")
                + ".")
        : null;
  }

  /**
   * Whether the values could be a running total: they mostly rise, and go on rising after a reset.
   */
  private static boolean climbs(double[] values) {
    int last = values.length - 1;
    long rises = IntStream.range(0, last).filter(i -> values[i + 1] > values[i]).count();
    long falls = falls(values);
    if (last < 4) {
      return last > 0 && falls == 0 && rises == last && values[0] > 3 * (values[last] - values[0]);
    }
    boolean resets =
        IntStream.range(0, last)
            .allMatch(
                i ->
                    values[i + 1] >= values[i]
                        || (values[i + 1] < values[i] / 2
                            && i + 1 < last
                            && values[i + 2] > values[i + 1]));
    return rises * 2 > last && resets && falls <= 1 + last / 50;
  }

  private static long falls(double[] values) {
    return IntStream.range(1, values.length).filter(i -> values[i] < values[i - 1]).count();
  }

  private static Meaning level(double factor) {
    return new Meaning(Kind.LEVEL, factor, "");
  }
}
