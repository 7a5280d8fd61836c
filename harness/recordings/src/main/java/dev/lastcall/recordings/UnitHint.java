package dev.lastcall.recordings;

/** What a series' name, or the query in it, says about its values. */
sealed interface UnitHint {

  /** It names no unit. */
  record Nothing() implements UnitHint {}

  /** Its values are in this unit. */
  record In(Unit unit) implements UnitHint {}

  /** Its values are the requests between one sample and the next. */
  record Counts() implements UnitHint {}

  /** It has a part that may change what the values mean, and that was not understood. */
  record Unclear(String part) implements UnitHint {}
}
