package dev.lastcall.history;

/** What the client saw. */
public enum Answer {
  ACCEPTED,
  /** A status that means "not now". */
  REJECTED,
  /** Any other status. */
  ERRORED,
  /** Provably never written. */
  UNSENT,
  /** Written, with no reply. */
  UNKNOWN
}
