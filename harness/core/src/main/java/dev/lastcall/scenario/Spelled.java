package dev.lastcall.scenario;

import java.math.BigDecimal;
import java.time.Duration;

/** Quantities in their shortest spelling that reads back exactly. */
public final class Spelled {
  private Spelled() {}

  public static String time(Duration time) {
    BigDecimal nanos = BigDecimal.valueOf(time.toNanos());
    return time.isZero() || time.toSeconds() > 0
        ? plain(nanos.movePointLeft(9)) + "s"
        : plain(nanos.movePointLeft(6)) + "ms";
  }

  public static String number(double number) {
    return plain(BigDecimal.valueOf(number));
  }

  static String rate(double perSecond) {
    return number(perSecond) + "/s";
  }

  static String share(double share) {
    return plain(BigDecimal.valueOf(share).movePointRight(2)) + "%";
  }

  static String memory(long bytes) {
    return bytes % (1 << 20) == 0 ? (bytes >> 20) + "MB" : bytes + "B";
  }

  static String bandwidth(long bytesPerSecond) {
    return plain(BigDecimal.valueOf(bytesPerSecond, 3)) + "KB/s";
  }

  private static String plain(BigDecimal number) {
    return number.stripTrailingZeros().toPlainString();
  }
}
