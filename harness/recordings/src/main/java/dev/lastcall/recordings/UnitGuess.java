package dev.lastcall.recordings;

import dev.lastcall.recordings.SeriesMeaning.Kind;
import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Judges a series of load that names no unit, by its name, its origin and its shape. */
final class UnitGuess {
  private static final Pattern COUNTER =
      Pattern.compile("_total\\b|_count\\{|cumulative|running.total");
  private static final Pattern COUNT = Pattern.compile("increase|(?<!\\p{L})count(?!\\p{L})");
  private static final Pattern LOAD = Pattern.compile("req|hits|calls|arrivals|value|load|traffic");

  /** The values are those that are not missing. Null if they could mean several things. */
  static @Nullable SeriesMeaning judge(TimeSeries series, double[] values, long step) {
    String name = Options.fold(series.label().replaceAll("(?<=\\p{Ll})(?=\\p{Lu})", " "));
    boolean whole = Arrays.stream(values).allMatch(value -> value == Math.rint(value));
    boolean climbs = whole && climbs(values);
    boolean prometheus = series.origin == TimeSeries.Origin.PROMETHEUS;
    if (COUNTER.matcher(name).find() && falls(values) <= 1 + values.length / 20) {
      return climbs || prometheus ? new SeriesMeaning(Kind.TOTAL, 1, "") : null;
    }
    if (climbs
        || SeriesName.unit(name, Measure.LATENCY) != null
        || SeriesName.unit(name, Measure.SHARE) != null) {
      return null;
    }
    if (COUNT.matcher(SeriesName.bare(name)).find()) {
      return new SeriesMeaning(Kind.COUNT, 1, "");
    }
    boolean load = LOAD.matcher(name).find();
    if (load && step == Times.SECOND && series.origin == TimeSeries.Origin.OTHER) {
      return new SeriesMeaning(Kind.LEVEL, 1, "");
    }
    if (series.origin == TimeSeries.Origin.OTHER && (!load || whole)) {
      return null;
    }
    String note =
        "Read %s as requests a second. If it is not, give %s."
            .formatted(Options.quote(series.name), Options.flag("values"));
    String unnamed =
        " The reply does not name its query: for increase(...[5m]) give req/5m, and for rate(...) *"
            + " 60 give per-minute.";
    return new SeriesMeaning(Kind.LEVEL, 1, prometheus ? note + unnamed : note);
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
    IntPredicate restarts =
        i -> values[i + 1] < values[i] / 2 && i + 1 < last && values[i + 2] > values[i + 1];
    boolean resets =
        IntStream.range(0, last).filter(i -> values[i + 1] < values[i]).allMatch(restarts);
    return rises * 2 > last && resets && falls <= 1 + last / 50;
  }

  private static long falls(double[] values) {
    return IntStream.range(1, values.length).filter(i -> values[i] < values[i - 1]).count();
  }
}
