package dev.lastcall.report.write;

import java.util.Arrays;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Quotes text for Markdown, so that it makes no markup, link or mention. */
public final class Markdown {
  private static final Pattern PLAIN_WORD =
      Pattern.compile("(?!(?i).*www\\.)[\\p{L}\\p{N}.,;%\"'()/=+-]*:?");
  private static final Pattern BACKTICKS = Pattern.compile("`+");

  private Markdown() {}

  /** Text for the middle of a line. A word that could mean something is set as code. */
  public static String inline(String text) {
    return Arrays.stream(Text.line(text).split(" ", -1))
        .map(word -> PLAIN_WORD.matcher(word).matches() ? word : code(word))
        .collect(Collectors.joining(" "));
  }

  /** A fenced block that the text cannot close. */
  public static String block(String text) {
    String fence = "`".repeat(Math.max(3, longestRun(text) + 1));
    return fence + "text\n" + Text.printable(text) + "\n" + fence + "\n";
  }

  private static String code(String word) {
    int run = longestRun(word);
    String fence = "`".repeat(run + 1);
    String space = run > 0 ? " " : "";
    return fence + space + word + space + fence;
  }

  private static int longestRun(String text) {
    return BACKTICKS
        .matcher(text)
        .results()
        .mapToInt(run -> run.end() - run.start())
        .max()
        .orElse(0);
  }
}
