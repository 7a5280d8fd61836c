package dev.lastcall.report.figures;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Why a run was cut short, taken apart. The text was written for a terminal.
 *
 * @param headline its first sentence
 * @param passages all the rest
 */
public record Stoppage(String headline, List<Passage> passages) {
  private static final Pattern SENTENCE_END = Pattern.compile("(?<=\\.) (?=[A-Z])");
  private static final int LONGEST_HEADLINE = 200;
  private static final int MOST_OWN_LINES = 6;

  public static Stoppage of(String text) {
    List<String> lines = new ArrayList<>(text.strip().lines().toList());
    String first = lines.isEmpty() ? "" : lines.remove(0);
    String[] sentences = SENTENCE_END.split(first, 2);
    String headline = sentences[0];
    if (headline.length() > LONGEST_HEADLINE) {
      headline = headline.substring(0, LONGEST_HEADLINE) + "…";
      lines.add(0, first);
    } else if (sentences.length > 1) {
      lines.add(0, sentences[1]);
    }
    return new Stoppage(headline.replaceFirst("^it ", "It "), Passage.of(withOutputQuoted(lines)));
  }

  /** A dependency's output, a build's and a stack trace come unmarked, and run to the end. */
  private static List<String> withOutputQuoted(List<String> lines) {
    if (lines.stream().anyMatch(line -> line.startsWith(Passage.QUOTE))) {
      return lines;
    }
    List<String> marked = new ArrayList<>();
    boolean output = false;
    for (String line : lines) {
      output |= lines.size() > MOST_OWN_LINES && !line.endsWith(":");
      marked.add(output ? Passage.QUOTE + line : line);
      output |= line.endsWith(":");
    }
    return marked;
  }
}
