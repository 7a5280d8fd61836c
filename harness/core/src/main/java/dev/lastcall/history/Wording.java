package dev.lastcall.history;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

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

  /** Finds any of these words. */
  public static Pattern anyOf(List<String> words) {
    String any =
        words.stream().map(word -> "|" + Pattern.quote(word)).collect(Collectors.joining());
    return Pattern.compile("(?U)(?<![\\w-])(?:(?!)" + any + ")(?![\\w-])");
  }

  /** The words by which a text is compared with others. */
  public static List<String> words(String text, Pattern ignored) {
    String plain = ignored.matcher(UNIT.matcher(text).replaceAll("")).replaceAll("-");
    return BETWEEN_WORDS
        .splitAsStream(COUNTED.matcher(plain).replaceAll(""))
        .filter(VARIES.asMatchPredicate().negate())
        .toList();
  }
}
