package dev.lastcall.history;

import dev.lastcall.scenario.Editable;

/**
 * Something that was seen of a task and is not an outcome.
 *
 * @param life the replica that it was seen of, or {@link Life#UNKNOWN}
 */
public record Sighting(int task, Kind kind, long at, String text, int life)
    implements Editable<Sighting> {
  public Sighting(int task, Kind kind, long at, String text) {
    this(task, kind, at, text, Life.UNKNOWN);
  }

  /** What was seen, and what the text holds. */
  public enum Kind {
    /** A row of {@code outcomes.once}. */
    ONCE,
    /** A call that would have been an outcome, had the target lived to hear the reply. */
    UNANSWERED,
    /** The task's last call to the dependency in the text had no reply yet at the exit. */
    OPEN_CALL,
    /** The task's last call to the dependency in the text got an error, or a broken reply. */
    FAILED_CALL,
    /** The task ended without the call in the text, which the trial task made. */
    NO_CALL,
    /**
     * The task made the call in the text. Kept only for the first tasks, to show when it is made.
     */
    CALL,
    /**
     * The task made the call in the text more often than the trial task. Kept for one task only.
     */
    MORE_CALLS,
    /** From this time on, the task's completion was missing, or its upload in the text deleted. */
    GONE,
    /** The task's last state was the text, which {@code outcomes.states} does not list. */
    UNLISTED_STATE,
    /** A broker sent the task's message to the target. Kept for a life's first and last time. */
    DELIVERED,
    /** A broker was done with the message by then. */
    ACKNOWLEDGED,
    /** The message was given up, and moved to the place in the text. */
    DEAD_LETTERED,
    /** At the end of the run, a broker would still deliver the message. */
    LEFT_IN_BROKER,
    /** The log of a replica that the task was not sent to first held its id. */
    NAMED
  }
}
