package dev.lastcall.report.figures;

import java.util.ArrayList;
import java.util.List;

/**
 * A line of a message, and the lines of a log that it introduces.
 *
 * @param text empty if the quote has no introduction
 */
public record Passage(String text, List<String> quote) {
  /** How a message marks a line that it quotes. */
  static final String QUOTE = "  | ";

  private static final int SHOWN_OF_A_TAIL = 3;
  private static final int SHOWN_OF_AN_ERROR = 8;

  public static List<Passage> of(List<String> lines) {
    List<Passage> passages = new ArrayList<>();
    for (String line : lines) {
      boolean quoted = line.startsWith(QUOTE);
      if (quoted ? passages.isEmpty() : !line.isBlank()) {
        passages.add(new Passage(quoted ? "" : line, new ArrayList<>()));
      }
      if (quoted) {
        passages.get(passages.size() - 1).quote.add(line.substring(QUOTE.length()));
      }
    }
    return passages;
  }

  /** The few lines most likely to name the cause: the last of a log's end, else the first. */
  public List<String> gist() {
    return text.isEmpty() || text.contains("The end of ")
        ? quote.subList(Math.max(0, quote.size() - SHOWN_OF_A_TAIL), quote.size())
        : quote.subList(0, Math.min(quote.size(), SHOWN_OF_AN_ERROR));
  }

  /** Whether the quote is longer than its gist. */
  public boolean folded() {
    return gist().size() < quote.size();
  }
}
