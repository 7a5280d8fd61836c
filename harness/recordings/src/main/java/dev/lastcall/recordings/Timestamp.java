package dev.lastcall.recordings;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A written time, in parts.
 *
 * @param date as written, or empty for a time of day
 * @param offset null if the text names no zone
 * @param zoneName the letters after the time, or empty
 */
record Timestamp(
    String date, LocalTime time, boolean hasSeconds, @Nullable ZoneOffset offset, String zoneName) {

  private static final Pattern STAMP =
      Pattern.compile(
          "(?i)(?:(?:[a-z]{3,9},"
              + " )?(\\d{4}[-/.]\\d\\d?[-/.]\\d\\d?|\\d\\d?[-/.]\\d\\d?[-/.](?:\\d\\d){1,2}|\\d\\d?[-/"
              + " ][a-z]{3,9}[-/ ]\\d{4}|[a-z]{3,9} \\d\\d?,? \\d{4})(?:T|:|,?\\h+(?:@ )?))?"
              + "(\\d\\d?):(\\d\\d)(?::(\\d\\d)(?:[.,](\\d{1,9}))?)?(?:\\h?([ap])m)?\\h?([a-z]{1,4})?([+-]\\d\\d?(?::?\\d\\d)?)?(?:"
              + " [a-z]{3,4}|\\[[\\w/+-]+])?");
  private static final Pattern SLASHED = Pattern.compile("(\\d\\d?)[-/](\\d\\d?)[-/]\\d+");
  private static final Pattern BETWEEN = Pattern.compile("[-/., ]+");
  private static final List<String> MONTHS =
      List.of("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec");

  static @Nullable Timestamp parse(String text) {
    Matcher parts = STAMP.matcher(text);
    if (!parts.matches()) {
      return null;
    }
    int hour = Integer.parseInt(parts.group(2));
    if (parts.group(6) != null) {
      hour = hour % 12 + (parts.group(6).equalsIgnoreCase("p") ? 12 : 0);
    }
    String date = Objects.requireNonNullElse(parts.group(1), "");
    int minute = Integer.parseInt(parts.group(3));
    int second = Integer.parseInt(Objects.requireNonNullElse(parts.group(4), "0"));
    String nanos = (Objects.requireNonNullElse(parts.group(5), "") + "000000000").substring(0, 9);
    String zone = Objects.requireNonNullElse(parts.group(7), "");
    try {
      LocalTime time = LocalTime.of(hour, minute, second, Integer.parseInt(nanos));
      return new Timestamp(date, time, parts.group(4) != null, offset(zone, parts.group(8)), zone);
    } catch (DateTimeException e) {
      return null;
    }
  }

  /** Whether the date is like 01/02/2026, where countries differ on which number is the day. */
  boolean slashed() {
    return SLASHED.matcher(date).matches();
  }

  /** The date, or null if there is no such day. */
  @Nullable LocalDate day(boolean dayFirst) {
    String[] parts = BETWEEN.split(date, 3);
    if (parts.length < 3) {
      return null;
    }
    try {
      int first = number(parts[0]);
      int second = number(parts[1]);
      int last = number(parts[2]);
      if (parts[0].length() == 4 && Character.isDigit(date.charAt(0))) {
        return LocalDate.of(first, second, last);
      }
      int year = last < 100 ? 2000 + last : last;
      boolean monthFirst = Character.isLetter(date.charAt(0)) || (!dayFirst && slashed());
      return monthFirst ? LocalDate.of(year, first, second) : LocalDate.of(year, second, first);
    } catch (DateTimeException e) {
      return null;
    }
  }

  private static int number(String part) {
    return Character.isDigit(part.charAt(0))
        ? Integer.parseInt(part)
        : MONTHS.indexOf(part.substring(0, 3).toLowerCase(Locale.ROOT)) + 1;
  }

  private static @Nullable ZoneOffset offset(String name, @Nullable String digits) {
    if (digits != null) {
      return ZoneOffset.of(
          digits.indexOf(':') == 2 ? digits.charAt(0) + "0" + digits.substring(1) : digits);
    }
    return switch (name.toLowerCase(Locale.ROOT)) {
      case "z", "utc", "gmt" -> ZoneOffset.UTC;
      case "cet" -> ZoneOffset.ofHours(1);
      case "cest" -> ZoneOffset.ofHours(2);
      case "est" -> ZoneOffset.ofHours(-5);
      case "edt" -> ZoneOffset.ofHours(-4);
      case "pst" -> ZoneOffset.ofHours(-8);
      case "pdt" -> ZoneOffset.ofHours(-7);
      // Other short names, such as CST and IST, stand for several zones; they count as no zone.
      default -> null;
    };
  }
}
