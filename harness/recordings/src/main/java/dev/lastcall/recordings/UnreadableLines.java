package dev.lastcall.recordings;

import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Counts the lines that could not be read, and refuses a file with more than a few. */
final class UnreadableLines {
  private static final int FEW = 5;
  private static final int MOST = 100;

  private final List<String> shown = new ArrayList<>();
  private Supplier<String> advice = () -> "";
  private long bad;
  private long good;

  void good() {
    good++;
  }

  /** Sets a sentence for the end of a refusal. */
  void advise(Supplier<String> advice) {
    this.advice = advice;
  }

  void add(String where, String text) {
    // A few such lines may hold any number of requests.
    if (text.chars().filter(c -> c == '\ufffd').count() > 2
        && text.chars().anyMatch(c -> c < '\t')) {
      throw new BadRecording(
          "%s is not text. If a part of the file is packed with zstd, bzip2, xz or zip, or gzipped"
              + " twice, unpack it first",
          where);
    }
    if (shown.size() < FEW) {
      shown.add("\n  " + where + ": " + Options.quote(text));
    }
    if (++bad > MOST) {
      throw refusal(MOST);
    }
  }

  long count() {
    return bad;
  }

  /** What to tell the user, once the whole file is read. */
  List<String> notes() {
    long allowed = Math.min(good, Math.max(FEW, good / 1000));
    if (bad > allowed) {
      throw refusal(allowed);
    }
    return bad == 0
        ? List.of()
        : List.of(
            "Skipped "
                + Words.count(bad, "line")
                + " that could not be read:"
                + String.join("", shown));
  }

  private SetupException refusal(long allowed) {
    return new SetupException(
        (bad > MOST ? "at least " : "")
            + Words.count(bad, "line")
            + " could not be read, and the limit for this file is "
            + allowed
            + ". Mend or remove them:"
            + String.join("", shown)
            + ("\n" + advice.get()).stripTrailing());
  }
}
