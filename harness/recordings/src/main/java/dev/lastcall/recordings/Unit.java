package dev.lastcall.recordings;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A unit such as req/s, req/5m, ms or %.
 *
 * @param factor turns a value into requests a second, seconds or a fraction
 */
record Unit(Measure measure, double factor) {

  /** The lengths of time that a rate may be counted over. */
  static final String PERIOD =
      "ns|nanos(?:econds?)?|[\u03bcu]s(?:ecs?)?|micros(?:econds?)?|ms(?:ecs?)?|millis(?:econds?)?"
          + "|s(?:ec(?:ond)?s?)?|m(?:in(?:ute)?s?)?|h(?:(?:ou)?rs?)?|d(?:ays?)?|w(?:eeks?)?";

  /** Rates in one word. */
  static final String SHORT_RATE = "(?:req|[cerqtw])ps|iops|hz|(?:req|[ceoqrtw])pm|[qr]ph";

  private static final Pattern COUNTED =
      Pattern.compile(
          "[cqr]|rd|wr|io|tx|quer(?:y|ies)|(?:req(?:uest)?|op(?:eration)?|hit|call|task|job|count"
              + "|evt|event|msg|message|mail|rec(?:ord)?|row|txn|transaction)s?");
  // Any other word will do, unless it could start with a prefix or be an amount of data.
  private static final Pattern OTHER_NOUN =
      Pattern.compile(
          "(?![km\u03bc]|giga|tera|nano|hundred|tsd|bil$|tri$|thousand|[bt]r?illion|[gtp]?i?(?:b|bits?|bytes?)$)"
              + "\\p{L}{3,}");
  private static final Pattern RATE =
      Pattern.compile("(\\p{L}*?) ?(?:/|(?<!\\p{L})per[ -]?) ?(.+)");
  private static final Pattern PART = Pattern.compile("(\\d{1,9}(?:\\.\\d+)?) ?(\\p{L}+) ?");
  private static final Pattern A_PERIOD = Pattern.compile(PERIOD);
  private static final Pattern A_SHORT_RATE = Pattern.compile(SHORT_RATE);

  /** The unit that the whole text spells, with no prefix, or null. */
  static @Nullable Unit parse(String text) {
    String folded = text.toLowerCase(Locale.ROOT);
    Matcher rate = RATE.matcher(folded);
    if (rate.matches() && !folded.equals("percent")) {
      String noun = rate.group(1);
      String period = rate.group(2);
      double seconds = seconds(Character.isDigit(period.charAt(0)) ? period : "1" + period);
      boolean counted = noun.isEmpty() || counts(noun) || OTHER_NOUN.matcher(noun).matches();
      return counted && seconds > 0 ? per(seconds) : null;
    }
    if (A_SHORT_RATE.matcher(folded).matches()) {
      return per(folded.endsWith("m") ? 60 : folded.endsWith("h") ? 3600 : 1);
    }
    return switch (folded) {
      case "%", "percent", "pct" -> new Unit(Measure.SHARE, 0.01);
      case "ratio", "fraction" -> new Unit(Measure.SHARE, 1);
      // Alone, these could be minutes, millions or thousandths, and days or anything.
      case "m", "d", "w" -> null;
      default ->
          A_PERIOD.matcher(folded).matches()
              ? new Unit(Measure.LATENCY, seconds("1" + folded))
              : null;
    };
  }

  /** Requests in so many seconds. */
  static Unit per(double seconds) {
    return new Unit(Measure.REQUESTS, 1 / seconds);
  }

  /** Whether the word is one for requests, such as "req" or "ops". */
  static boolean counts(String word) {
    return COUNTED.matcher(word.toLowerCase(Locale.ROOT)).matches();
  }

  /** The seconds in a length of time such as 5m or 1m30s, or 0 if the text is not one. */
  static double seconds(String text) {
    Matcher part = PART.matcher(Options.fold(text));
    double seconds = 0;
    while (part.regionStart() < part.regionEnd()) {
      if (!part.lookingAt() || !A_PERIOD.matcher(part.group(2)).matches()) {
        return 0;
      }
      seconds += Double.parseDouble(part.group(1)) * length(part.group(2));
      part.region(part.end(), part.regionEnd());
    }
    return seconds;
  }

  /** Whether the two differ by no more than rounding. */
  boolean sameAs(Unit other) {
    return measure == other.measure && Math.abs(factor / other.factor - 1) < 1e-9;
  }

  /** The seconds in one of the {@link #PERIOD} words. */
  private static double length(String period) {
    return switch (period.charAt(0)) {
      case 'n' -> 1e-9;
      case 'm' -> period.startsWith("micro") ? 1e-6 : period.matches("ms.*|milli.*") ? 1e-3 : 60;
      case 's' -> 1;
      case 'h' -> 3600;
      case 'd' -> 86_400;
      case 'w' -> 604_800;
      default -> 1e-6; // microseconds, with a u or a mu
    };
  }
}
