package dev.lastcall.scenario;

import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** How times, shares and counts are written in every message, whatever the locale. */
public final class Words {
  private Words() {}

  public static String time(Duration time) {
    return time(time.toNanos() / 1000);
  }

  /** Milliseconds below a second, else seconds to at most two decimals. */
  public static String time(long micros) {
    long millis = Math.round(micros / 1000.0);
    return Math.abs(millis) < 1000 ? millis + " ms" : decimal(millis / 1000.0, 2) + " s";
  }

  public static String percent(double share) {
    return decimal(share * 100, 1) + "%";
  }

  /** A count and its noun: "1 task", "2 tasks". */
  public static String count(long count, String noun) {
    return count + " " + noun + (count == 1 ? "" : "s");
  }

  /** A count, its noun and a verb that agrees: "1 task was", "2 tasks were". */
  public static String were(long count, String noun) {
    return count(count, noun) + (count == 1 ? " was" : " were");
  }

  /** A count and what is said of it, which is given in the plural: "1 was lost", "2 were lost". */
  public static String some(long count, String plural) {
    return count + " " + (count == 1 ? plural.replaceFirst("^were ", "was ") : plural);
  }

  /** A constant as files and reports spell it: {@code HANDED_BACK} is "handed-back". */
  public static String of(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** An enum's constants, each as {@link #of} spells it. */
  public static List<String> ofConstants(Class<?> type) {
    return Stream.of(type.getEnumConstants()).map(it -> of((Enum<?>) it)).toList();
  }

  /** A number to at most so many decimals. */
  public static String decimal(double value, int places) {
    return String.format(Locale.ROOT, "%." + places + "f", value).replaceFirst("\\.?0+$", "");
  }
}
