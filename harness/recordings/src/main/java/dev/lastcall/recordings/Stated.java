package dev.lastcall.recordings;

/** What a series' name, or the query in it, says about its values. */
sealed interface Stated {

  /** It names no unit. */
  record Nothing() implements Stated {}

  /** Its values are in this unit. */
  record In(Unit unit) implements Stated {}

  /** Its values are the requests between one sample and the next. */
  record Counts() implements Stated {}

  /** It has a part that may change what the values mean, and that was not understood. */
  record Unclear(String part) implements Stated {}
}
