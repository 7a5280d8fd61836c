package dev.lastcall.history;

import org.jspecify.annotations.Nullable;

/**
 * What a workload's source of outcomes can show.
 *
 * @param repeats whether a task that is done twice shows twice
 * @param states whether it can tell a failed or handed-back task from one with no outcome
 * @param once whether a second source was read, for repeats
 * @param lag how long an outcome may take to reach the harness once it is written
 * @param dependency the dependency that holds the outcomes, if one does
 */
public record Sight(
    Kind kind,
    boolean repeats,
    boolean states,
    boolean once,
    long lag,
    @Nullable String dependency) {

  /** The kind of source. */
  public enum Kind {
    RESPONSE,
    /** The reply, if it ends as the scenario says. */
    ENDING,
    LOG,
    CALLS,
    MESSAGES,
    FILE,
    SQL,
    STATUS,
    CALLBACK,
    /** A source that was read again and again, of which no more is known. */
    UNKNOWN
  }

  /** A source of this kind that promises nothing. */
  public static Sight plain(Kind kind) {
    return new Sight(kind, false, false, false, 0, null);
  }

  /** Whether each outcome has a time of its own, rather than that of a reading. */
  public boolean timed() {
    return byReply() || kind == Kind.LOG || kind == Kind.CALLS || kind == Kind.MESSAGES;
  }

  /** Whether the reply itself is the outcome. */
  public boolean byReply() {
    return kind == Kind.RESPONSE || kind == Kind.ENDING;
  }
}
