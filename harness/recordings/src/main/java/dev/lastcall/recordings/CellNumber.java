package dev.lastcall.recordings;

import java.text.Normalizer;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A cell's number, read both ways, since only the whole column can tell which mark is the decimal.
 *
 * @param point its value with a decimal point, or NaN if it cannot be read so
 * @param comma its value with a decimal comma, or NaN if it cannot be read so
 * @param unit without its prefix, which the values already hold
 * @param unknownUnit what follows the number and was not understood, or empty
 */
record CellNumber(double point, double comma, @Nullable Unit unit, String unknownUnit) {

  /** A value that the recording marks as absent. */
  static final CellNumber MISSING = new CellNumber(Double.NaN, Double.NaN, null, "");

  private static final Pattern ABSENT =
      Pattern.compile(
          "(?i)|-|nan|[+-]?inf(inity)?|\u221e|null|none|undefined|n/?a|no data|#[a-z/0]+[!?]?");
  private static final Pattern CELL =
      Pattern.compile(
          "\\+?([.,]?\\d(?:[\\d.,' ]*\\d)?)([eE][+-]?\\d{1,2})?( ?[\\p{L}%\u2030/].*|)");
  private static final Pattern POINT = digits("[, ']", "\\.");
  private static final Pattern COMMA = digits("[. ']", ",");

  /** The cell's amount, {@link #MISSING}, or null if it holds something else. */
  static @Nullable CellNumber parse(String cell) {
    CellNumber amount = inAnyUnit(cell);
    return amount == null || !amount.unknownUnit.isEmpty() ? null : amount;
  }

  /** As {@link #parse}, but also a number that an unknown word follows. */
  static @Nullable CellNumber inAnyUnit(String cell) {
    String text = Normalizer.normalize(cell, Normalizer.Form.NFKC).strip();
    if (ABSENT.matcher(text).matches()) {
      return MISSING;
    }
    Matcher parts = CELL.matcher(text);
    if (text.length() > 64 || !parts.matches()) {
      return null;
    }
    UnitSuffix suffix = UnitSuffix.parse(parts.group(3));
    String digits = parts.group(1);
    String exponent = Objects.requireNonNullElse(parts.group(2), "");
    double times = suffix.multiple();
    // Nobody groups thousands in front of an exponent, and Grafana's 1.234K has decimals.
    boolean grouped = exponent.isEmpty() && times == 1;
    double point = Double.NaN;
    double comma = Double.NaN;
    if (POINT.matcher(digits).matches() && (exponent.isEmpty() || !digits.contains(","))) {
      point = Double.parseDouble(digits.replaceAll("[, ']", "") + exponent) * times;
    }
    if (COMMA.matcher(digits).matches() && (grouped || !digits.contains("."))) {
      comma =
          Double.parseDouble(digits.replaceAll("[. ']", "").replace(',', '.') + exponent) * times;
    }
    CellNumber amount = new CellNumber(point, comma, suffix.unit(), suffix.unknown());
    return amount.missing() ? null : amount;
  }

  /** The cell's number, with a decimal point if it can be read so, or NaN. */
  static double number(String cell) {
    CellNumber amount = parse(cell);
    return amount == null ? Double.NaN : Double.isNaN(amount.point) ? amount.comma : amount.point;
  }

  static boolean isNumber(String cell) {
    CellNumber amount = parse(cell);
    return amount != null && !amount.missing();
  }

  static boolean isRate(String cell) {
    CellNumber amount = parse(cell);
    return amount != null && amount.unit != null && amount.unit.measure() == Measure.REQUESTS;
  }

  boolean missing() {
    return Double.isNaN(point) && Double.isNaN(comma);
  }

  /** Whether it reads as two different numbers, as 1.234 does. */
  boolean ambiguous() {
    return point < comma || comma < point;
  }

  private static Pattern digits(String group, String mark) {
    return Pattern.compile("(?:\\d*|[1-9]\\d{0,2}(?:" + group + "\\d{3})+)(?:" + mark + "\\d+)?");
  }
}
