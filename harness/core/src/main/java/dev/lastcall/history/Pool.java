package dev.lastcall.history;

import dev.lastcall.scenario.Editable;
import org.jspecify.annotations.Nullable;

/**
 * An executor in the target. Each time is that of the first such call, or {@link Micros#NEVER}.
 *
 * @param name its threads' common prefix, such as "thumbnail-"
 * @param maxSize the most threads, or {@link #UNBOUNDED}
 * @param queueCapacity the most waiting jobs, or {@link #UNBOUNDED}
 * @param policy the simple class name of its rejection handler, or empty
 */
public record Pool(
    String name,
    Kind kind,
    int coreSize,
    int maxSize,
    int queueCapacity,
    String policy,
    long shutdown,
    long shutdownNow,
    long terminated)
    implements Editable<Pool> {

  public static final int UNBOUNDED = -1;

  /** The family of executor. */
  public enum Kind {
    THREAD_POOL,
    SCHEDULED,
    FORK_JOIN,
    /**
     * The JVM's shared {@code ForkJoinPool}, or a dispatcher of Kotlin's, which cannot be shut
     * down.
     */
    COMMON,
    /** A new platform or virtual thread for every job. */
    THREAD_PER_TASK,
    /** A blocking queue of the application's. An item runs from when a thread takes it. */
    QUEUE,
    /** A {@code java.util.Timer}, for which {@code cancel()} is {@code shutdownNow()}. */
    TIMER,
    /** One of Netty's executors. */
    EVENT_LOOP
  }

  /** When it was first told to stop, by either call. */
  public long closed() {
    return Math.min(shutdown, shutdownNow);
  }

  /**
   * Whether this is its threads' prefix, which may be typed with a separator that the name lacks.
   */
  public boolean isNamed(@Nullable String prefix) {
    return prefix != null && (name + "-").startsWith(prefix);
  }

  /** Whether it can hold only so many jobs. */
  public boolean bounded() {
    return queueCapacity != UNBOUNDED && (maxSize != UNBOUNDED || kind == Kind.QUEUE);
  }
}
