package dev.lastcall.engine.outcome;

import dev.lastcall.history.Life;
import dev.lastcall.history.Wording;
import dev.lastcall.scenario.Outcomes;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Something in a source that may be about a task.
 *
 * @param ids the ways to read its id, of which the first that a task has counts
 * @param nanoTime when it reached the harness, which for a row is when it was read
 * @param line the line or the call that it is in, or null for a row
 * @param life the replica in whose log it is, or {@link Life#UNKNOWN}
 */
public record Match(
    List<String> ids, @Nullable String state, long nanoTime, @Nullable Line line, int life) {
  public Match(List<String> ids, @Nullable String state, long nanoTime, @Nullable Line line) {
    this(ids, state, nanoTime, line, Life.UNKNOWN);
  }

  public static Match of(Outcomes.Row row) {
    return new Match(List.of(row.id()), row.state(), System.nanoTime(), null);
  }

  Match by(int replica) {
    return new Match(ids, state, nanoTime, line, replica);
  }

  /** What a user would recognize it by. */
  String quote() {
    return line != null ? line.text() : ids.get(0) + (state == null ? "" : ", " + state);
  }

  /** A text, and the part of it that matched. */
  public record Line(String text, int from, int to) {
    List<String> wordsBefore(Pattern ignored) {
      return Wording.words(text.substring(0, from), ignored);
    }

    /** Equal for lines that have the same words around their match. */
    String wording(Pattern ignored) {
      return wordsBefore(ignored) + " " + Wording.words(text.substring(to), ignored);
    }
  }
}
