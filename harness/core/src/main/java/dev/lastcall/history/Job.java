package dev.lastcall.history;

import dev.lastcall.scenario.Editable;
import org.jspecify.annotations.Nullable;

/**
 * One piece of work offered to a pool. A task may have several, in one pool or more. What did not
 * happen has the time {@link Micros#NEVER}.
 *
 * @param task the task that it was submitted for, or {@link Task#NONE}
 * @param pool an index into the pools
 * @param interrupted when another thread first interrupted it while it ran
 * @param ended when it finished, or left or was refused by the pool without running
 * @param error the class and message of what it threw, even if a future or framework caught that
 * @param woken whether an interrupt ended one of its waits with an exception, caught or not
 */
public record Job(
    int task,
    int pool,
    long submitted,
    long started,
    long interrupted,
    long ended,
    Fate fate,
    @Nullable String error,
    boolean woken,
    Origin origin)
    implements Editable<Job> {

  /** Stands for a job's index where there is no job. */
  public static final int NONE = -1;

  /** The same job, for the task with this index. */
  public Job forTask(int index) {
    return new Job(index, pool, submitted, started, interrupted, ended, fate, error, woken, origin);
  }

  /** Whether it returned, and was never interrupted. */
  public boolean ranWhole() {
    return fate == Fate.RETURNED && interrupted == Micros.NEVER;
  }

  /**
   * Where a job came from.
   *
   * @param code the same number for jobs that run the same class of work, or {@link #NONE}
   * @param parent the index of the job that submitted it, or {@link #NONE} if a request did
   * @param host for an item of a {@link Pool.Kind#QUEUE}, the index of the job whose thread took it
   */
  public record Origin(int code, Trigger trigger, int parent, int host) {
    public static final Origin UNKNOWN = new Origin(NONE, Trigger.AT_ONCE, NONE, NONE);
  }

  /** What makes a job due. */
  public enum Trigger {
    AT_ONCE,
    /** It was scheduled once, with a delay above zero. */
    DELAYED,
    /** It is one run of a periodic task. */
    PERIODIC
  }

  /** The last thing known of a job. */
  public enum Fate {
    /** Still waiting when the evidence ends. */
    QUEUED,
    /** Still running when the evidence ends. */
    RUNNING,
    RETURNED,
    THREW,
    /** In the list that {@code shutdownNow()} returned. */
    DRAINED,
    /** Cancelled or removed before it started. */
    CANCELLED,
    /** Pushed out of the queue by {@code DiscardOldestPolicy}. */
    EVICTED,
    /** Refused with an exception to the submitter. */
    REFUSED,
    /** Dropped by {@code DiscardPolicy}. */
    DISCARDED,
    /** Dropped by {@code CallerRunsPolicy} or {@code DiscardOldestPolicy} after shutdown. */
    DROPPED_AFTER_SHUTDOWN,
    /** Run on the submitter's thread by {@code CallerRunsPolicy}. */
    CALLER_RAN,
    /** Given to a custom rejection handler, which returned, and not seen to run since. */
    HANDLED;

    /** Whether the pool took the job in. */
    public boolean admitted() {
      return compareTo(REFUSED) < 0;
    }
  }
}
