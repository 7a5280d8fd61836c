package dev.lastcall.scenario;

import static dev.lastcall.scenario.Spelling.quote;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads quantities as scenarios spell them. Each method throws a {@link SetupException} that shows
 * a right spelling if the text is not one, or could mean two things.
 */
public final class Units {
  private static final int LONGEST = 100;
  private static final String NUMBER = "(\\d[\\d_]*+(?:\\.\\d++)?|\\.\\d++)\\h*+";
  private static final Pattern TIME_PART = Pattern.compile("\\G" + NUMBER + "([a-zµμ]++)\\h*+");
  private static final Pattern RATE =
      Pattern.compile(
          NUMBER + "(k)?\\h*(?:rps|qps|(?:r|req|requests?|tasks?)?\\h*(?:/|per )\\h*(.+))");
  private static final Pattern SHARE = Pattern.compile(NUMBER + "(%)?");
  private static final Pattern MEMORY = Pattern.compile(NUMBER + "(?:b|([kmgt])i?b?)");
  private static final Pattern BANDWIDTH =
      Pattern.compile(NUMBER + "(?:([kKMG])(i)?)?(B/s|bit/s|bps)");

  private Units() {}

  /** Reads "250ms", "1.5s", "1m30s" or "2 minutes". */
  public static Duration time(String text) {
    String rest = lower(text);
    if (rest.equals("0")) {
      return Duration.ZERO;
    }
    BigDecimal nanos = BigDecimal.ZERO;
    long last = Long.MAX_VALUE;
    int end = 0;
    for (Matcher part = TIME_PART.matcher(rest); part.find(); end = part.end()) {
      long unit = nanosIn(part.group(2));
      if (unit == 0 || unit >= last) {
        break;
      }
      nanos = nanos.add(number(part).multiply(BigDecimal.valueOf(unit)));
      last = unit;
    }
    if (end == 0 || end < rest.length()) {
      throw notA("time", text, "250ms, 1.5s or 1m30s");
    }
    if (nanos.compareTo(BigDecimal.valueOf(Limits.TIME.toNanos())) > 0) {
      throw new SetupException(
          quote(text) + " is over the limit of " + Limits.TIME.toHours() + " hours.");
    }
    return Duration.ofNanos(whole(nanos, text));
  }

  /** Reads "100/s", "6000/min" or "1/5s" as tasks a second. */
  public static double rate(String text) {
    Matcher rate = RATE.matcher(lower(text));
    long nanos = !rate.matches() ? 0 : rate.group(3) == null ? nanosIn("s") : period(rate.group(3));
    if (nanos == 0) {
      throw notA("rate", text, "100/s or 6000/min");
    }
    return number(rate)
        .movePointRight(rate.group(2) == null ? 9 : 12)
        .divide(BigDecimal.valueOf(nanos), MathContext.DECIMAL128)
        .doubleValue();
  }

  /**
   * Reads "95%" or "0.95" as a share from 0 to 1. A bare 1 could mean 1% or all, so it is refused.
   */
  public static double share(String text) {
    Matcher share = SHARE.matcher(lower(text));
    if (!share.matches() || (share.group(2) == null && number(share).doubleValue() >= 1)) {
      throw notA("share", text, "5% or 100%");
    }
    double value = number(share).movePointLeft(share.group(2) == null ? 0 : 2).doubleValue();
    if (value > 1) {
      throw new SetupException(quote(text) + " is more than 100%.");
    }
    return value;
  }

  /** Reads "256MB", "256Mi" or "1.5g" as bytes. As in Docker and the JVM, a KB is 1024 bytes. */
  public static long memory(String text) {
    Matcher size = MEMORY.matcher(lower(text));
    if (!size.matches()) {
      throw notA("size", text, "256MB or 1GB");
    }
    int power = size.group(2) == null ? 0 : "kmgt".indexOf(size.group(2)) + 1;
    return whole(number(size).multiply(BigDecimal.valueOf(1024).pow(power)), text);
  }

  /** Reads "10KB/s" or "8Mbit/s" as bytes a second. As on networks, a KB is 1000 bytes. */
  public static long bandwidth(String text) {
    Matcher speed = BANDWIDTH.matcher(trim(text));
    if (!speed.matches()) {
      throw notA("bandwidth", text, "10KB/s for bytes or 8Mbit/s for bits");
    }
    int power = speed.group(2) == null ? 0 : "kmg".indexOf(lower(speed.group(2))) + 1;
    BigDecimal factor = BigDecimal.valueOf(speed.group(3) == null ? 1000 : 1024).pow(power);
    BigDecimal bytes = new BigDecimal(speed.group(4).equals("B/s") ? "1" : "0.125");
    return whole(number(speed).multiply(factor).multiply(bytes), text);
  }

  /** Reads "2", "0.5" or "500m" as a number of CPUs. */
  public static double cpus(String text) {
    Matcher cpus = Pattern.compile(NUMBER + "(m)?").matcher(trim(text));
    if (!cpus.matches()) {
      throw notA("number of CPUs", text, "2, 0.5 or 500m");
    }
    return number(cpus).movePointLeft(cpus.group(2) == null ? 0 : 3).doubleValue();
  }

  /** Reads "8080" or "1_000". */
  public static long whole(String text) {
    try {
      return Long.parseLong(text.replace("_", ""));
    } catch (NumberFormatException e) {
      throw new SetupException(
          quote(text) + " is not a whole number in digits alone, such as 8080.");
    }
  }

  public static int integer(String text) {
    long whole = whole(text);
    if (whole != (int) whole) {
      throw new SetupException(whole + " is over the limit of " + Integer.MAX_VALUE + ".");
    }
    return (int) whole;
  }

  public static boolean flag(String text) {
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "true", "yes", "on" -> true;
      case "false", "no", "off" -> false;
      default -> throw new SetupException("must be true or false.");
    };
  }

  /** Reads one of these words, in any case. */
  public static String word(String text, List<String> choices) {
    String word = text.toLowerCase(Locale.ROOT).replace('_', '-');
    if (!choices.contains(word)) {
      throw new SetupException(
          "unknown value " + quote(text) + ". " + Spelling.advice(word, choices));
    }
    return word;
  }

  static Object constant(String text, Class<?> type) {
    List<String> words = Words.ofConstants(type);
    return type.getEnumConstants()[words.indexOf(word(text, words))];
  }

  /** Reads "sigterm" as "TERM". */
  public static String signal(String text) {
    return text.toUpperCase(Locale.ROOT).replaceFirst("^SIG", "");
  }

  private static long period(String text) {
    return Character.isDigit(text.charAt(0)) ? time(text).toNanos() : nanosIn(text);
  }

  private static long nanosIn(String unit) {
    return switch (unit) {
      case "ns" -> 1;
      case "us", "µs", "μs" -> 1_000;
      case "ms", "msec", "millis", "millisecond", "milliseconds" -> 1_000_000;
      case "s", "sec", "secs", "second", "seconds" -> 1_000_000_000;
      case "m", "min", "mins", "minute", "minutes" -> 60_000_000_000L;
      case "h", "hr", "hour", "hours" -> 3_600_000_000_000L;
      default -> 0;
    };
  }

  private static BigDecimal number(Matcher matched) {
    return new BigDecimal(matched.group(1).replace("_", ""));
  }

  private static long whole(BigDecimal value, String text) {
    if (value.compareTo(BigDecimal.valueOf(Long.MAX_VALUE)) > 0) {
      throw new SetupException(quote(text) + " is too large.");
    }
    return value.setScale(0, RoundingMode.HALF_UP).longValueExact();
  }

  private static String lower(String text) {
    return trim(text).toLowerCase(Locale.ROOT);
  }

  private static String trim(String text) {
    if (text.length() > LONGEST) {
      throw new SetupException(quote(text) + " is too long for a number.");
    }
    return text.replaceAll("\\h", " ").strip();
  }

  private static SetupException notA(String kind, String text, String examples) {
    String why = " is not a " + kind;
    if (trim(text).matches("[\\d._]+")) {
      why = " has no unit";
    } else if (trim(text).matches("-[\\d.].*")) {
      why = " is negative";
    } else if (trim(text).matches("\\d+[,' ]\\d.*")) {
      why = " has a separator in its number: use a point for decimals and nothing for thousands";
    }
    return new SetupException(quote(text) + why + ". Write it like " + examples + ".");
  }
}
