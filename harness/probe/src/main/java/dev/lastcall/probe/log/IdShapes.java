package dev.lastcall.probe.log;

import java.util.ArrayList;
import java.util.List;

/**
 * Finds what may be a task's id in a text. This runs in the target for every message, where a
 * regular expression would cost too much.
 */
public final class IdShapes {
  /** How much of a text is searched. */
  public static final int SEARCHED = 4096;

  private static final String UUID = "xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx";
  private static final String PREFIX = "a0a0-0";
  private static final int NUMBER_DIGITS = 9;

  private IdShapes() {}

  /** Each id that is written as k7q2-15, as a UUID or as a number of nine digits. */
  public static List<String> in(String text) {
    List<String> ids = new ArrayList<>(1);
    int limit = Math.min(text.length(), SEARCHED);
    for (int at = 0; at < limit; at++) {
      char next = text.charAt(at);
      int start = at;
      int end;
      if (next == '-' && fits(text, at - 8, UUID)) {
        start = at - 8;
        end = start + UUID.length();
      } else if (next == '-' && fits(text, at - 4, PREFIX)) {
        start = at - 4;
        end = endOfDigits(text, at + 1, limit);
      } else if (isDigit(next)) {
        end = endOfDigits(text, at, limit);
      } else {
        continue;
      }
      // An id that reaches the limit may have been cut, and would then be another task's.
      if (end < SEARCHED && (next == '-' || end - start == NUMBER_DIGITS)) {
        ids.add(text.substring(start, end));
      }
      at = end - 1;
    }
    return ids;
  }

  /** In a shape, a is a letter, 0 a digit and x a hexadecimal digit. */
  private static boolean fits(String text, int start, String shape) {
    boolean fits = start >= 0 && start + shape.length() <= text.length();
    for (int i = 0; fits && i < shape.length(); i++) {
      char next = text.charAt(start + i);
      fits =
          switch (shape.charAt(i)) {
            case 'a' -> next >= 'a' && next <= 'z';
            case '0' -> isDigit(next);
            case 'x' -> isDigit(next) || (next >= 'a' && next <= 'f');
            default -> next == '-';
          };
    }
    return fits;
  }

  private static int endOfDigits(String text, int start, int limit) {
    int end = start;
    while (end < limit && isDigit(text.charAt(end))) {
      end++;
    }
    return end;
  }

  private static boolean isDigit(char next) {
    return next >= '0' && next <= '9';
  }
}
