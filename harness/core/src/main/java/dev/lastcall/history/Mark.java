package dev.lastcall.history;

/** A moment in the run, at the time that it really happened. */
public record Mark(Kind kind, long at) {

  /** What happened. */
  public enum Kind {
    /** The last task was dispatched. */
    LOAD_ENDED,
    /** The target was seen to be full, in a scenario that stops when saturated. */
    SATURATED,
    /** The grace began: at the signal, or before a {@code preStop} hook. */
    TERMINATING,
    /** The command of the {@code preStop} hook could not be run. */
    PRE_STOP_MISSING,
    /** The signal was about to be sent. */
    SIGNAL,
    /** The call that sent the signal returned. */
    DELIVERED,
    /** A readiness check made at this time, after the signal, was answered "ready". */
    READY,
    /** A readiness check made at this time, after the signal, was not. */
    NOT_READY,
    /** The target's status URL showed an accepted task as unfinished. */
    SEEN_UNFINISHED,
    /** The grace ran out, and SIGKILL was sent. */
    KILLED,
    /** The target was started again. */
    RESTARTED,
    /** The wait for accepted work to finish began. */
    SETTLING,
    /** The last evidence was read. */
    ENDED
  }
}
