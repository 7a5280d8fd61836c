package dev.lastcall.scenario;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;

/** Helps with a word that is not one of the valid ones. */
public final class Spelling {
  private static final int LONGEST_QUOTE = 80;

  private Spelling() {}

  /** Sentences that give the nearest choice, if one is near, and then all of them. */
  public static String advice(String word, Collection<String> choices) {
    String listed = String.join(", ", choices.stream().limit(40).toList());
    String all = choices.isEmpty() ? "There are none." : "Valid here: " + listed + ".";
    return nearest(word, choices).map(near -> "Did you mean " + quote(near) + "? ").orElse("")
        + all;
  }

  /** The choice that the word is most likely a slip for. */
  public static Optional<String> nearest(String word, Collection<String> choices) {
    if (word.length() > LONGEST_QUOTE) {
      return Optional.empty();
    }
    String typed = fold(word);
    return choices.stream()
        .filter(choice -> isNear(typed, fold(choice)))
        .min(Comparator.comparingInt(choice -> distance(typed, fold(choice))));
  }

  /** A user's text in quotes, on one line and cut short if it is long. */
  public static String quote(String text) {
    String shown = text.length() > LONGEST_QUOTE ? text.substring(0, LONGEST_QUOTE) + "..." : text;
    return '"' + shown.replace("\n", "\\n").replaceAll("[\\p{Cc}\\p{Cf}]", "?") + '"';
  }

  private static String fold(String word) {
    return word.toLowerCase(Locale.ROOT).replaceAll("[-_\\h]", "");
  }

  private static boolean isNear(String typed, String choice) {
    int shorter = Math.min(typed.length(), choice.length());
    return distance(typed, choice) <= Math.max(1, shorter / 3)
        || (shorter >= 3 && (typed.startsWith(choice) || choice.startsWith(typed)));
  }

  /** Edit distance, in which two swapped letters are one edit. */
  private static int distance(String a, String b) {
    int[][] d = new int[a.length() + 1][b.length() + 1];
    for (int i = 0; i <= a.length(); i++) {
      for (int j = 0; j <= b.length(); j++) {
        if (i == 0 || j == 0) {
          d[i][j] = i + j;
          continue;
        }
        int change = a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1;
        d[i][j] = Math.min(Math.min(d[i - 1][j], d[i][j - 1]) + 1, d[i - 1][j - 1] + change);
        if (i > 1
            && j > 1
            && a.charAt(i - 1) == b.charAt(j - 2)
            && a.charAt(i - 2) == b.charAt(j - 1)) {
          d[i][j] = Math.min(d[i][j], d[i - 2][j - 2] + 1);
        }
      }
    }
    return d[a.length()][b.length()];
  }
}
