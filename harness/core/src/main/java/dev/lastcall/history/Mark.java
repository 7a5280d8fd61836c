package dev.lastcall.history;

/**
 * A moment in the run, at the time that it really happened.
 *
 * @param life the life that it is about, or {@link Life#UNKNOWN} if it is about the run
 */
public record Mark(Kind kind, long at, int life) {
  public Mark(Kind kind, long at) {
    this(kind, at, Life.UNKNOWN);
  }

  /** What happened. */
  public enum Kind {
    /** The last task was dispatched. */
    LOAD_ENDED,
    /** The target was seen to be full, in a scenario that stops when saturated. */
    SATURATED,
    /** The command of the {@code preStop} hook could not be run. */
    PRE_STOP_MISSING,
    /** A readiness check made at this time, after the first signal, was answered "ready". */
    READY,
    /** A readiness check made at this time, after the first signal, was not. */
    NOT_READY,
    /** The target's status URL showed an accepted task as unfinished. */
    SEEN_UNFINISHED,
    /** The first replica was about to be replaced. */
    ROLLOUT_BEGAN,
    /** Every new replica was ready, and every old one had exited. */
    ROLLOUT_ENDED,
    /** The wait for accepted work to finish began. */
    SETTLING,
    /** That wait reached its limit. */
    SETTLE_RAN_OUT,
    /** The last evidence was read. */
    ENDED
  }
}
