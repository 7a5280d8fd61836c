package dev.lastcall.recordings;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the unit in a column's or a series' name, such as "orders/min" or "p99 (ms)". */
final class SeriesName {
  private static final String LENGTH = "(?:" + Unit.PERIOD + ")";
  private static final Pattern RATE =
      word(
          "(?:(?-i:[kKMG]) )?(?:\\p{L}*? ?(?:/|(?<!\\p{L})per[ -]?) ?(?:\\d[\\d.]*[ -]?)?"
              + LENGTH
              + "(?: ?\\d+ ?[ms](?:in|ec)?)?|(?-i:[kKMGm\u03bc])?(?:"
              + Unit.SHORT_RATE
              + "))");
  // After a number or a slash it is a window or a rate, as in "over 5 minutes" and "req/s".
  private static final Pattern LATENCY =
      word(
          "(?<!/ ?|per[ -]|(?<![\\p{L}\\d])\\d{1,4}[ -]?)"
              + "(?:ns|\u03bcs|us(?=[)\\]]|$)|ms|[mun]?secs?|(?<!\\d)s|minutes"
              + "|(?:nano|micro|milli)s|(?:nano|micro|milli)?seconds?)(?!\\d)");
  private static final Pattern SHARE =
      Pattern.compile("(?i)%|percent(?!ile)|pct|(?<!\\p{L})(?:ratio|fraction)(?!\\p{L})");
  private static final Pattern INCREASE_RULE = word("(?:increase|delta) ?(\\d+[smhdw])");
  private static final Pattern RATE_WORD = word("i?rate\\d*[smh]?");
  // The name's unit has been replaced by a section sign.
  private static final Pattern MULTIPLE =
      word(
          "(?:hundred|thousand|million|billion)s?|kilo|mega|milli|[km](?:req(?:uest)?|op|msg)s?"
              + "|(?<=[(\\[]|in )(?:[kmg]|mil|mio|bn|1,?000)(?=[)\\]]|$)|(?<= )k$|'000"
              + "|(?<![\\d.-])(?:[x\u00d7] ?\\d*0(?!\\d)|10+ ?[x\u00d7]|1?,?000'?s"
              + "|(?:10\\^|1e)-?\\d(?![\\d-])|1(?:,?0){2,9}(?= *\u00a7))");
  private static final Pattern NOT_A_SECOND =
      word("minutely|hourly|daily|weekly|monthly|per[ -](?:month|year)|[kmg]i?b(?:ps)?|bps|bytes");
  private static final Pattern WINDOW = word("(?<![\\d-])\\d+[ -]?" + LENGTH + "(?![\\d-])");
  private static final Pattern OTHER_PERIOD =
      word("(?:count|sum)\\d+[smhdw]|(?:minute|hour|day|week)s?|(?:req\\p{L}*|ops|hits)/\\p{L}+");

  // A label or a route may hold anything, such as /stats/day.
  private static final Pattern LABELS = Pattern.compile("\\{(?:[^{}]++|\\{[^{}]*+})*+}");
  private static final Pattern ROUTE =
      Pattern.compile("\\b(?:GET|HEAD|POST|PUT|PATCH|DELETE) /\\S*|(?<![^\\s=])/[^\\s/]+/\\S*");

  /** What the name says of values that are read for this measure. */
  static UnitHint read(String name, Measure measure) {
    if (!Query.isOne(name)) {
      return inWords(name, measure);
    }
    UnitHint stated = Query.read(name, measure);
    return stated instanceof UnitHint.Nothing ? inWords(name, measure) : stated;
  }

  /** The unit of this measure that the name clearly gives, or null. */
  static @Nullable Unit unit(String name, Measure measure) {
    return read(name, measure) instanceof UnitHint.In in ? in.unit() : null;
  }

  /** As {@link #read}, for a name that is not a query. */
  static UnitHint inWords(String name, Measure measure) {
    String words = words(name);
    Pattern spelling =
        switch (measure) {
          case REQUESTS -> RATE;
          case LATENCY -> LATENCY;
          case SHARE -> SHARE;
        };
    String rest = spelling.matcher(words).replaceAll(" \u00a7 ");
    Matcher multiple = MULTIPLE.matcher(rest);
    if (multiple.find()) {
      return new UnitHint.Unclear(multiple.group());
    }
    List<MatchResult> found = spelling.matcher(words).results().toList();
    List<MatchResult> bracketed =
        found.stream()
            .filter(unit -> unit.start() > 0 && "([".indexOf(words.charAt(unit.start() - 1)) >= 0)
            .toList();
    if (!found.isEmpty()) {
      return agreed(bracketed.isEmpty() ? found : bracketed, words);
    }
    return measure == Measure.REQUESTS ? withoutUnit(words) : new UnitHint.Nothing();
  }

  private static UnitHint agreed(List<MatchResult> spellings, String words) {
    List<Unit> units = new ArrayList<>();
    for (MatchResult spelling : spellings) {
      Unit unit = UnitSuffix.unitOf(spelling.group().strip().replaceAll("(?<=\\d)-", " "));
      // In "tpm-service" it is more likely a part of a name.
      boolean hyphenated = words.startsWith("-", spelling.end());
      if (unit == null
          || (hyphenated && !unit.sameAs(Unit.per(1)))
          || (!units.isEmpty() && !unit.sameAs(units.get(0)))) {
        return new UnitHint.Unclear(spelling.group().strip());
      }
      units.add(unit);
    }
    return new UnitHint.In(units.get(0));
  }

  private static UnitHint withoutUnit(String words) {
    Matcher rule = INCREASE_RULE.matcher(words);
    if (rule.find() && Unit.seconds(rule.group(1)) > 0) {
      return new UnitHint.In(Unit.per(Unit.seconds(rule.group(1))));
    }
    // Beside "rate", a length of time is what the rate was averaged over.
    boolean rate = RATE_WORD.matcher(words).find();
    for (Pattern doubt :
        rate ? List.of(NOT_A_SECOND) : List.of(NOT_A_SECOND, WINDOW, OTHER_PERIOD)) {
      Matcher part = doubt.matcher(words);
      if (part.find()) {
        return new UnitHint.Unclear(part.group());
      }
    }
    return rate ? new UnitHint.In(Unit.per(1)) : new UnitHint.Nothing();
  }

  /** The name with its labels emptied and its routes left out. */
  static String bare(String name) {
    String normal = Normalizer.normalize(name, Normalizer.Form.NFKC);
    return ROUTE.matcher(LABELS.matcher(normal).replaceAll("{}")).replaceAll("");
  }

  /** With spaces between the words of snake_case and camelCase. */
  private static String words(String name) {
    return bare(name)
        .replace("{}", "")
        .replaceAll("_|(?<=\\p{L}\\p{Ll})(?=\\p{Lu}\\p{Ll})", " ")
        .strip();
  }

  private static Pattern word(String words) {
    return Pattern.compile("(?i)(?<!\\p{L})(?:" + words + ")(?!\\p{L})");
  }
}
