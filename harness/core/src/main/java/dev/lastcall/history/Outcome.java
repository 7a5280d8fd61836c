package dev.lastcall.history;

import dev.lastcall.scenario.State;

/**
 * One piece of evidence about a task. A task that completed twice has two.
 *
 * @param task {@link Task#NONE} for a completion under a server-assigned id that no reply gave
 * @param seen when it reached the harness, or the end of the first reading that showed it
 * @param wording an index into the wordings, or {@link Wording#NONE}
 * @param life the replica in whose log it was, or {@link Life#UNKNOWN}
 */
public record Outcome(int task, State state, long seen, int wording, int life) {
  public Outcome(int task, State state, long seen, int wording) {
    this(task, state, seen, wording, Life.UNKNOWN);
  }

  public Outcome(int task, State state, long seen) {
    this(task, state, seen, Wording.NONE);
  }
}
