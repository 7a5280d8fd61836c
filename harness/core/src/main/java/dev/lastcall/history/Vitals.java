package dev.lastcall.history;

import dev.lastcall.scenario.Editable;
import java.util.List;

/**
 * What became of the target's JVM as a whole. What did not happen is {@link Micros#NEVER}.
 *
 * @param signalled when it first handled a signal or began to shut down
 * @param outOfMemory when an {@code OutOfMemoryError} first ended a job, a request or a thread
 * @param dump its threads as last seen after the signal, which is just before any SIGKILL
 */
public record Vitals(long signalled, long outOfMemory, List<Dumped> dump)
    implements Editable<Vitals> {

  /** One thread of a dump. */
  public record Dumped(Kind kind, StackSample stack) {}

  /** How a thread can hold up the exit. */
  public enum Kind {
    /** A shutdown hook, or the thread of the application's own signal handler. */
    HOOK,
    /** Any other thread that is not a daemon. */
    USER,
    DAEMON
  }
}
