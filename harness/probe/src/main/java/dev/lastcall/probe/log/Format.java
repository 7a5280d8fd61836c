package dev.lastcall.probe.log;

/**
 * The event file. The engine compiles these constants in, and loads no class of the probe.
 *
 * <p>A file is big-endian 64-bit words. The header holds {@link #MAGIC}; the wall clock at time
 * zero, in microseconds; the committed length above a checksum of the clock and the events; one
 * more than the time of the first dropped event, or zero; and the same for running out of memory,
 * under the top 24 bits of its product with {@link #MIX}. An event is a word of type (8 bits), text
 * length (16) and microseconds (40), a word of two integers, and UTF-8 text padded to a word.
 * Pools, jobs, schedules and stacks are numbered in the order in which they first appear.
 */
public final class Format {
  public static final String HEADER = "X-Lastcall-Task";
  public static final int NO_TASK = -1;
  public static final int NO_JOB = -1;
  public static final int FIRST_TRIAL = 2_000_000_000;

  public static final int AT_ONCE = 0;
  public static final int DELAYED = 1;
  public static final int PERIODIC = 2;

  public static final int HOOK_THREAD = 0;
  public static final int USER_THREAD = 1;
  public static final int DAEMON_THREAD = 2;

  /** The low bits of an integer that hold a trigger or a kind of thread. */
  public static final int TAG_BITS = 2;

  public static final String FILE_PREFIX = "probe-events-";

  /**
   * What to hold, between spaces: which of a task's hand-offs, the first task that may be held, and
   * the milliseconds that a hold may last after the signal. Hand-off 0 holds none, and lists all.
   */
  public static final String HOLD_FILE = "probe-hold";

  /**
   * Lines of two fields, between tabs. The first is the held task and its pool. Each later one is
   * the microseconds that the hold has lasted, and whether the signal had come by then.
   */
  public static final String HELD_FILE = "probe-held";

  public static final int MAX_FILES = 100;
  public static final int MAX_BYTES = 1 << 30;

  public static final long MAGIC = 0x4c43_5052_4f42_4502L;
  public static final int COMMIT_AT = 16;
  public static final int DROPPED_AT = 24;
  public static final int OUT_OF_MEMORY_AT = 32;
  public static final int HEADER_BYTES = 40;
  public static final int TIME_BITS = 40;
  public static final int MAX_TEXT = 0xffff;

  /**
   * Each word makes the checksum {@code rotateLeft(sum ^ word, 29) * MIX}; its top half is kept.
   */
  public static final long MIX = 0x9e37_79b9_7f4a_7c15L;

  /** Text: why the evidence is incomplete. */
  public static final int GAP = 1;

  /** A task. */
  public static final int RECEIVED = 2;

  /** A stack. Text: its frames, a line each. */
  public static final int STACK = 3;

  /** A task and a stack. Text: the name of the request's thread. */
  public static final int REQUEST_SAMPLED = 4;

  public static final int SIGNALLED = 5;

  /** A job or none, and a stack tagged with the kind of thread. Text: the thread's name. */
  public static final int DUMPED = 6;

  /** Completes a dump. If no thread came before it, the dump repeats the last. */
  public static final int DUMP_ENDED = 7;

  /** A code tagged with a trigger, and a parent job. It holds for jobs until the next origin. */
  public static final int ORIGIN = 8;

  /** A pool. Text: kind, core size, maximum size, queue capacity and policy, between spaces. */
  public static final int POOL = 10;

  /** A pool. Text: its name. The three that follow have no text. */
  public static final int NAMED = 11;

  public static final int SHUTDOWN = 12;
  public static final int SHUTDOWN_NOW = 13;
  public static final int TERMINATED = 14;

  /** A pool. Text: the name of the periodic work. */
  public static final int SCHEDULED = 20;

  /** A schedule. */
  public static final int TICKED = 21;

  /** A schedule. Text: the error. */
  public static final int DIED = 22;

  /** A schedule. */
  public static final int NOTICED = 23;

  /** A task, and how many microseconds ago a broker's client handed its message over. */
  public static final int DELIVERED = 24;

  /** Nothing. A consumer repeats it, since only its end can show that its clock is ahead. */
  public static final int ALIVE = 25;

  /** A pool and a task. Every later type names a job. */
  public static final int SUBMITTED = 30;

  /** Text: the error, or none if it repeats the last. */
  public static final int THREW = 31;

  /** With a stack. Text: the thread's name. */
  public static final int SAMPLED = 32;

  public static final int STARTED = 33;
  public static final int CALLER_STARTED = 34;
  public static final int INTERRUPTED = 35;
  public static final int ENDED = 36;
  public static final int DRAINED = 37;
  public static final int CANCELLED = 38;
  public static final int EVICTED = 39;
  public static final int REFUSED = 40;
  public static final int DISCARDED = 41;
  public static final int DROPPED_AFTER_SHUTDOWN = 42;
  public static final int HANDLED = 43;
  public static final int WOKEN = 44;

  /** With the job whose thread took it from a queue. */
  public static final int HOSTED = 45;

  /** The application has been handed what the job threw. */
  public static final int ERROR_TAKEN = 46;

  private Format() {}
}
