package dev.lastcall.scenario;

import java.util.Map;

/** What became of a task, from the weakest outcome to the strongest. */
public enum State {
  HANDED_BACK,
  FAILED,
  COMPLETED;

  /** Adds to the states a word that means this one, unless it means another already. */
  public Map<String, State> list(String word, Map<String, State> states) {
    State other = states.put(word, this);
    if (other != null && other != this) {
      throw new SetupException(
          Spelling.quote(word) + " is also listed as " + Words.of(other) + ".");
    }
    return states;
  }
}
