package dev.lastcall.report.compare;

import dev.lastcall.scenario.Words;
import dev.lastcall.verdict.Verdict;
import java.util.Comparator;
import java.util.Locale;
import java.util.stream.Stream;

/** How the new runs stand to the old ones, from the mildest to the worst. */
public enum Change {
  NO_WORSE(Verdict.PASS),
  NOT_COMPARED(Verdict.INCONCLUSIVE),
  WORSE(Verdict.FAIL);

  private final Verdict verdict;

  Change(Verdict verdict) {
    this.verdict = verdict;
  }

  /** The verdict whose exit code it has. */
  public Verdict verdict() {
    return verdict;
  }

  /** Of nothing, nothing was compared. */
  public static Change worst(Stream<Change> changes) {
    return changes.max(Comparator.naturalOrder()).orElse(NOT_COMPARED);
  }

  String label() {
    return Words.of(this).replace('-', ' ');
  }

  String heading() {
    return label().toUpperCase(Locale.ROOT);
  }
}
