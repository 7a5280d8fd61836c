package dev.lastcall.report.saved;

import static dev.lastcall.history.Micros.NEVER;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lastcall.scenario.SetupException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A value in a saved history. Each accessor refuses anything but what it names. */
record SavedValue(String where, JsonNode node) {
  /** About three years, which keeps sums and differences of times far from overflow. */
  private static final long LONGEST = 100_000_000_000_000L;

  static SetupException damaged(String how) {
    return new SetupException("it is damaged (" + how + ").");
  }

  SavedValue get(String field) {
    return new SavedValue(field, node.path(field));
  }

  /** A cell of a row, which keeps the row's name to spare a string for each cell. */
  SavedValue get(int column) {
    return new SavedValue(where, node.path(column));
  }

  <T> @Nullable T orNull(Function<SavedValue, T> reader) {
    return node.isNull() ? null : reader.apply(this);
  }

  String text() {
    require(node.isTextual(), "text");
    return node.textValue();
  }

  boolean flag() {
    require(node.isBoolean(), "true or false");
    return node.booleanValue();
  }

  double decimal() {
    // A gap in a recording is NaN, which JSON can only hold as text.
    if ("NaN".equals(node.textValue())) {
      return Double.NaN;
    }
    require(node.isNumber() && Double.isFinite(node.doubleValue()), "a number");
    return node.doubleValue();
  }

  long whole(long min, long max) {
    require(node.isIntegralNumber() && node.canConvertToLong(), "a whole number");
    if (node.longValue() < min || node.longValue() > max) {
      throw wrong("a number from " + min + " to " + max);
    }
    return node.longValue();
  }

  int atLeast(int min) {
    return (int) whole(min, Integer.MAX_VALUE);
  }

  /** An index into a list, or one of the negative codes down to {@code min}. */
  int index(int min, List<?> list) {
    return (int) whole(min, list.size() - 1L);
  }

  long time() {
    return whole(-LONGEST, LONGEST);
  }

  long timeOrNever() {
    return node.isNull() ? NEVER : time();
  }

  Duration duration() {
    return Duration.ofNanos(whole(0, LONGEST) * 1000);
  }

  <E extends Enum<E>> E word(Vocabulary<E> words) {
    E constant = words.constant(text());
    if (constant == null) {
      throw wrong("a known word");
    }
    return constant;
  }

  <T> List<T> list(Function<SavedValue, T> reader) {
    require(node.isArray(), "a list");
    List<T> items = new ArrayList<>(node.size());
    node.forEach(item -> items.add(reader.apply(new SavedValue(where, item))));
    return Collections.unmodifiableList(items);
  }

  private void require(boolean holds, String wanted) {
    if (!holds) {
      throw wrong(wanted);
    }
  }

  private SetupException wrong(String wanted) {
    String found = node.isMissingNode() ? "nothing" : node.toString();
    return damaged(
        String.format(Locale.ROOT, "\"%s\" has %.60s in place of %s", where, found, wanted));
  }
}
