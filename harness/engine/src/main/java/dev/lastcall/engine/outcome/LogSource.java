package dev.lastcall.engine.outcome;

import dev.lastcall.scenario.Outcomes;
import dev.lastcall.scenario.Placeholders;
import java.util.Comparator;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Outcomes from the target's log, matched as each line arrives. */
final class LogSource implements Source {
  private static final String ID = "\u0000id\u0000";
  private static final String STATE = "\u0000state\u0000";

  private static final Pattern COLOR = Pattern.compile("\\e\\[[0-9;]*m");

  /** "not sent ID" holds the text "sent ID", and says the opposite. */
  private static final String NOT_NEGATED =
      "(?<!(?i:\\b(?:not|never|cannot|no)|n't|failed to|unable to) (?:yet |be |been )?)";

  private final Pattern pattern;
  private final String longestLiteral;
  private final boolean hasState;
  private final Queue<Outcomes.Row> rows = new ConcurrentLinkedQueue<>();

  LogSource(String line, UnaryOperator<String> values) {
    String filled =
        Placeholders.fill(
            line,
            name ->
                switch (name) {
                  case "id" -> ID;
                  case "state" -> STATE;
                  default -> values.apply(name);
                });
    hasState = filled.contains(STATE);
    longestLiteral =
        Pattern.compile(ID + "|" + STATE)
            .splitAsStream(filled)
            .max(Comparator.comparingInt(String::length))
            .orElse("");
    // Without the look-behind, a text that begins with the id could match only its tail, and one
    // that begins with "done" could match "undone".
    String start = filled.matches("(?s)[\\w\u0000].*") ? "(?<![\\w-])" + NOT_NEGATED : "";
    pattern =
        Pattern.compile(
            start
                + Pattern.quote(filled)
                    .replaceFirst(ID, "\\\\E(?<id>[\\\\w-]+)(?<![-_])\\\\Q")
                    .replace(ID, "\\E\\k<id>\\Q")
                    .replaceFirst(STATE, "\\\\E(?<state>[\\\\w-]+)\\\\Q")
                    .replace(STATE, "\\E\\k<state>\\Q"));
  }

  void offer(String printed) {
    String line = printed.indexOf('\u001b') < 0 ? printed : COLOR.matcher(printed).replaceAll("");
    if (line.contains(longestLiteral)) {
      for (Matcher match = pattern.matcher(line); match.find(); ) {
        rows.add(new Outcomes.Row(match.group("id"), hasState ? match.group("state") : null));
      }
    }
  }

  @Override
  public boolean cumulative() {
    return false;
  }

  @Override
  public long lag() {
    return 100_000;
  }

  @Override
  public boolean read(Reading reading, Consumer<Outcomes.Row> sink) {
    for (int left = rows.size(); left > 0; left--) {
      sink.accept(rows.remove());
    }
    return true;
  }

  @Override
  public String advice() {
    return "outcomes.log must be text from a line that the target prints when a task ends. The"
        + " target must flush each line: for Python, set PYTHONUNBUFFERED.";
  }
}
