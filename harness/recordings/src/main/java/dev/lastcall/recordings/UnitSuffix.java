package dev.lastcall.recordings;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What follows a number: "K req/s", " mreq/s", " Mil".
 *
 * @param multiple the value of its prefix
 * @param unit without the prefix; null if it names none
 * @param unknown the part that was not understood, or empty
 */
record UnitSuffix(double multiple, @Nullable Unit unit, String unknown) {
  private static final UnitSuffix NONE = new UnitSuffix(1, null, "");

  // Grafana prints a billion as "1.2B req/s", and bytes as "1.2 B".
  private static final Pattern APART =
      Pattern.compile(
          "( ?(?:[kKMG]|Mil|Bil|Tri|(?i:thousand|million|billion)s?)(?= |/|$)|[BT](?= |$)) ?(.*)");
  private static final Pattern JOINED =
      Pattern.compile("([kKMGm\u03bcun]|(?i:kilo|mega|milli))((\\p{L}*).*)");

  /** The text is in normal form NFKC, with the space that may stand after the number. */
  static UnitSuffix parse(String text) {
    if (text.isEmpty()) {
      return NONE;
    }
    Matcher apart = APART.matcher(text);
    if (apart.matches()) {
      UnitSuffix rest = joined(apart.group(2));
      return new UnitSuffix(
          multiple(apart.group(1).strip()) * rest.multiple, rest.unit, rest.unknown);
    }
    return joined(text.strip());
  }

  /** The unit with its prefix, if the whole text spells one. */
  static @Nullable Unit unitOf(String text) {
    UnitSuffix suffix = parse(text);
    Unit unit = suffix.unit;
    return unit == null ? null : new Unit(unit.measure(), unit.factor() * suffix.multiple);
  }

  private static UnitSuffix joined(String text) {
    if (text.isEmpty() || Unit.counts(text)) {
      return NONE;
    }
    Matcher parts = JOINED.matcher(text);
    if (parts.matches()) {
      String noun = parts.group(3).toLowerCase(Locale.ROOT);
      Unit unit = Unit.parse(parts.group(2));
      boolean known =
          Unit.counts(noun) || noun.matches(Unit.SHORT_RATE) || parts.group(2).startsWith("/");
      if (known && (unit != null || Unit.counts(parts.group(2)))) {
        return new UnitSuffix(multiple(parts.group(1)), unit, "");
      }
    }
    Unit unit = Unit.parse(text);
    return new UnitSuffix(1, unit, unit == null ? text : "");
  }

  private static double multiple(String prefix) {
    return switch (prefix.equals("M") ? "mega" : prefix.toLowerCase(Locale.ROOT)) {
      case "t", "tri" -> 1e12;
      case "g", "b", "bil", "billion", "billions" -> 1e9;
      case "mega", "mil", "million", "millions" -> 1e6;
      case "k", "kilo", "thousand", "thousands" -> 1e3;
      case "m", "milli" -> 1e-3;
      case "\u03bc", "u" -> 1e-6;
      case "n" -> 1e-9;
      default -> throw new IllegalArgumentException(prefix);
    };
  }
}
