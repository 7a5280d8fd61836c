package dev.lastcall.scenario;

/** What became of a task, from the weakest outcome to the strongest. */
public enum State {
  /** Saved for the next start. */
  HANDED_BACK,
  /** Given up, on record. */
  FAILED,
  /** Done. */
  COMPLETED
}
