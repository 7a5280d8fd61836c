package dev.lastcall.history;

import dev.lastcall.scenario.Editable;
import org.jspecify.annotations.Nullable;

/**
 * One submission.
 *
 * @param workload an index into the plan's workloads
 * @param life the index of the life that it was sent to
 * @param due when the schedule wanted it sent; latency counts from here
 * @param dispatched when the driver got to it
 * @param sent when writing began, or {@link Micros#NEVER}
 * @param written when the whole request had left, or {@link Micros#NEVER}
 * @param answered when the reply came or the driver gave up
 * @param status the HTTP status or the number of a gRPC status, or 0 if no reply began
 * @param trouble why there was no whole reply, or none that is known to be whole
 * @param replySize the bytes in the body of a reply that is the outcome, or {@link #UNMEASURED}
 */
public record Task(
    String id,
    int workload,
    int life,
    long due,
    long dispatched,
    long sent,
    long written,
    long answered,
    Answer answer,
    int status,
    @Nullable Trouble trouble,
    int replySize)
    implements Editable<Task> {

  /** The size of a reply that is not the task's outcome, or that never ended. */
  public static final int UNMEASURED = -1;

  /** Stands for a task's index where there is no task. */
  public static final int NONE = -1;

  /** Why a task got no reply. */
  public enum Trouble {
    /** No connection could be made, or the server turned the request back untouched. */
    REFUSED,
    /** The connection was closed in order. */
    CUT,
    /** The connection was reset, as it is when a server closes it with a request unread. */
    RESET,
    /** The time for an answer ran out. */
    HUNG,
    /** The reply was not HTTP. */
    GARBLED,
    /** The reply is the outcome, and had no length: a cut would look like its end. */
    UNFRAMED,

    /** The reply was a stream, and the scenario does not say how a whole one ends. */
    STREAMED,
    /** The target ended the reply in good order, without what the scenario says a whole one has. */
    ENDED_EARLY,
    /** The target reset the task's own HTTP/2 stream, and not as one that it had refused. */
    ABORTED,
    /** A broker confirmed the message, and no queue took it. */
    UNROUTED,
    /** The driver ran out of connections or ports, or was stopped. */
    DRIVER
  }

  /** The same task, as sent to the first life. */
  public Task inFirstLife() {
    return new Task(
        id,
        workload,
        0,
        due,
        dispatched,
        sent,
        written,
        answered,
        answer,
        status,
        trouble,
        replySize);
  }

  /** Whether it met an open connection, on which the server said that it would not be taken. */
  public boolean turnedBack() {
    return trouble == Trouble.REFUSED && sent != Micros.NEVER;
  }

  /** Whether its connection or its stream was broken off before the whole reply. */
  public boolean cut() {
    return trouble == Trouble.CUT || trouble == Trouble.RESET || trouble == Trouble.ABORTED;
  }

  /** Whether it was accepted, and its reply shows that it was not completed. */
  public boolean endedEarly() {
    return trouble == Trouble.ENDED_EARLY;
  }
}
