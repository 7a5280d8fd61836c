package dev.lastcall.report.write;

import java.util.Locale;
import java.util.regex.Pattern;

/** Keeps text from the target or the scenario from acting on whatever displays it. */
public final class Text {
  private static final Pattern UNPRINTABLE =
      Pattern.compile(
          "[\\p{Cc}\\p{Cs}\\p{Zl}\\p{Zp}\\x{202A}-\\x{202E}\\x{2066}-\\x{2069}\\x{FFFE}\\x{FFFF}&&[^\\n"
              + "\\t]]");

  private Text() {}

  /**
   * Spells out control characters, direction overrides and whatever XML forbids as Java escapes.
   * Line feeds and tabs stay.
   */
  public static String printable(String text) {
    // The pattern is slow, and a page's scripts are long.
    if (text.chars()
        .allMatch(
            c -> (c >= ' ' && c <= '~') || (c >= 0xA0 && c < 0x2028) || c == '\n' || c == '\t')) {
      return text;
    }
    return UNPRINTABLE
        .matcher(text)
        .replaceAll(
            found -> String.format(Locale.ROOT, "\\\\u%04x", (int) found.group().charAt(0)));
  }

  /** As {@link #printable}, on one line. */
  public static String line(String text) {
    return printable(text).replace("\n", "\\n");
  }
}
