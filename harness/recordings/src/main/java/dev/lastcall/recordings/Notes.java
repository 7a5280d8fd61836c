package dev.lastcall.recordings;

import com.google.errorprone.annotations.FormatMethod;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** What the user should know about how a window was read. */
final class Notes {
  private static final int GAPS_SHOWN = 5;

  private final Set<String> notes = new LinkedHashSet<>();
  private int gaps;

  void add(String note) {
    notes.add(note);
  }

  @FormatMethod
  void add(String format, Object... values) {
    add(format.formatted(values));
  }

  void gap(String note) {
    if (++gaps <= GAPS_SHOWN) {
      notes.add(note);
    }
  }

  int gaps() {
    return gaps;
  }

  List<String> all() {
    List<String> all = new ArrayList<>(notes);
    if (gaps > GAPS_SHOWN) {
      all.add("There are " + gaps + " gaps in all.");
    }
    return all;
  }
}
