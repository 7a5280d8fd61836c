package dev.lastcall.verdict;

/**
 * Something that a run does not show, and that its verdict therefore says nothing of.
 *
 * @param id a check's id, or "repeats", "resumption", "outcome-timing", "effects", "stream-ends",
 *     "manifest" or "compose"
 */
public record NotChecked(String id, String reason) {

  /** How the reason ends for a check that no key of the scenario turned on. */
  public static final String NOT_SET = " is not set";

  /** Whether it is a check that the scenario did not turn on. */
  public boolean unpromised() {
    return reason.endsWith(NOT_SET);
  }
}
