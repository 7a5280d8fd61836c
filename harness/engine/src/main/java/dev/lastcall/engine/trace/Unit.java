package dev.lastcall.engine.trace;

import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A unit, from a cell or from a series' name.
 *
 * @param factor turns a value into requests a second, seconds or a fraction
 */
record Unit(Measure measure, double factor) {

  private record Spelling(Pattern inCell, Pattern inName, Unit unit) {}

  private static final String PER =
      "(?:(?:req\\p{L}*|ops|hits|calls|tasks|jobs|[rc1]) ?/ ?|per[ _-]?)";

  // The first match counts, so a stated unit comes before the bare word "rate".
  private static final List<Spelling> SPELLINGS =
      List.of(
          rate("m|min|minute", "rpm|qpm|opm", 1 / 60.0),
          rate("h|hr|hour", "rph", 1 / 3600.0),
          rate("s|sec|second", "rps|qps|tps|reqps|i?rate\\d*[smh]?", 1),
          plain("ns|nanoseconds?", Measure.LATENCY, 1e-9),
          plain("\u03bcs|microseconds?|micros", Measure.LATENCY, 1e-6),
          plain("ms|msec|milliseconds?|millis", Measure.LATENCY, 1e-3),
          new Spelling(
              Pattern.compile("s|secs?|seconds?"),
              word("(?<![/\\d])s|secs?|seconds?"),
              new Unit(Measure.LATENCY, 1)),
          new Spelling(
              Pattern.compile("mins?|minutes?"), word("minutes"), new Unit(Measure.LATENCY, 60)),
          new Spelling(
              Pattern.compile("%"),
              Pattern.compile("%|percent(?!ile)|pct"),
              new Unit(Measure.SHARE, 0.01)),
          plain("ratio|fraction", Measure.SHARE, 1));

  static @Nullable Unit ofCell(String folded) {
    return SPELLINGS.stream()
        .filter(s -> s.inCell.matcher(folded).matches())
        .map(Spelling::unit)
        .findFirst()
        .orElse(null);
  }

  static @Nullable Unit inName(String name, Measure measure) {
    String unlabelled = Options.fold(name).replaceAll("\\{[^}]*}", "");
    return SPELLINGS.stream()
        .filter(s -> s.unit.measure == measure && s.inName.matcher(unlabelled).find())
        .map(Spelling::unit)
        .findFirst()
        .orElse(null);
  }

  private static Spelling rate(String period, String words, double factor) {
    return new Spelling(
        Pattern.compile("\\p{L}* ?(?:/|per) ?(?:" + period + ")|" + words),
        word(PER + "(?:" + period + ")|" + words),
        new Unit(Measure.REQUESTS, factor));
  }

  private static Spelling plain(String words, Measure measure, double factor) {
    return new Spelling(Pattern.compile(words), word(words), new Unit(measure, factor));
  }

  private static Pattern word(String words) {
    return Pattern.compile("(?<!\\p{L})(?:" + words + ")(?!\\p{L})");
  }
}
