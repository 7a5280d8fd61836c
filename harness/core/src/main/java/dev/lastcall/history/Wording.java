package dev.lastcall.history;

import java.util.List;
import java.util.regex.Pattern;

/**
 * Log lines that match a workload's pattern and have the same words around it, numbers aside.
 *
 * @param line the first such line
 * @param lead how many words stand before the match
 * @param trial whether a trial task had such a line
 */
public record Wording(int workload, String line, int lead, boolean trial) {

  /** The outcome is no such line, or the workload's lines have too many wordings to keep. */
  public static final int NONE = -1;

  private static final Pattern BETWEEN_WORDS = Pattern.compile("[^\\p{L}\\p{N}_-]+");

  /** Times, counts, ids and thread numbers differ from line to line, and say nothing. */
  private static final Pattern VARIES = Pattern.compile(".*\\d.*|[a-fA-F_-]*");

  /** A time or a size changes its unit as it grows. */
  private static final Pattern UNIT =
      Pattern.compile("(?<=\\d) (?:[nuµμm]?s|secs?|min|[kKMG]?i?B)\\b");

  /** What is counted changes its ending with the count, as in "1 attempt" and "3 attempts". */
  private static final Pattern COUNTED = Pattern.compile("(?<=\\b\\d{1,9} \\p{L}{4})\\p{L}+");

  /** The words by which a text is compared with others. */
  public static List<String> words(String text, List<String> ignored) {
    String plain = UNIT.matcher(text).replaceAll("");
    for (String word : ignored) {
      plain = plain.replaceAll("(?U)(?<![\\w-])" + Pattern.quote(word) + "(?![\\w-])", "-");
    }
    return BETWEEN_WORDS
        .splitAsStream(COUNTED.matcher(plain).replaceAll(""))
        .filter(VARIES.asMatchPredicate().negate())
        .toList();
  }
}
