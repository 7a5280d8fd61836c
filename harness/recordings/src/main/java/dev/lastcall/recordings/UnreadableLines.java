package dev.lastcall.recordings;

import dev.lastcall.scenario.Words;
import java.util.function.Supplier;

/** Counts the lines that could not be read, and refuses a file with more than a few. */
final class UnreadableLines {
  private static final int FEW = 5;
  private static final int MOST = 100;

  private String shown = "";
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
    if (bad < FEW) {
      shown += "\n  " + where + ": " + Options.quote(text);
    }
    if (++bad > MOST) {
      throw refusal(MOST);
    }
  }

  long count() {
    return bad;
  }

  /** Refuses the file, once it is read, if too much of it could not be. */
  void check() {
    long allowed = Math.min(good, Math.max(FEW, good / 1000));
    if (bad > allowed) {
      throw refusal(allowed);
    }
  }

  void explain(Notes notes) {
    if (bad > 0) {
      notes.add("Skipped %s that could not be read:%s", Words.count(bad, "line"), shown);
    }
  }

  private BadRecording refusal(long allowed) {
    return new BadRecording(
        "%s could not be read, and the limit for this file is %s. Mend or remove them:%s",
        (bad > MOST ? "at least " : "") + Words.count(bad, "line"),
        allowed,
        shown + ("\n" + advice.get()).stripTrailing());
  }
}
