package dev.lastcall.scenario;

/** What became of a task, from the weakest outcome to the strongest. */
public enum State {
  HANDED_BACK,
  FAILED,
  COMPLETED
}
