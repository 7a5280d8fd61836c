package dev.lastcall.engine.outcome;

/** The occasion on which outcomes are read. */
public enum Reading {
  /** The target is up and the load has not begun. Only the sources of outcomes are read. */
  TRIAL,
  /** The target is under load or stopping, and must not be disturbed. */
  LIVE,
  /** The target has exited. */
  EXITED,
  /** The target is up and the load is over. */
  SETTLING,
  /** The target is up, and this is the last reading. */
  LAST
}
