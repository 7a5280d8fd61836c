package dev.lastcall.verdict;

/** How a check or a run ends, from the mildest to the worst. */
public enum Verdict {
  /** The check is not on, or could not have failed. A run is never skipped. */
  SKIPPED,
  /** The promise was kept, and the run would have shown otherwise. */
  PASS,
  /** The run cannot tell. It does not count as a pass. */
  INCONCLUSIVE,
  /** The promise was seen to be broken. */
  FAIL;

  /** The worse of the two. */
  public Verdict worse(Verdict other) {
    return compareTo(other) >= 0 ? this : other;
  }
}
