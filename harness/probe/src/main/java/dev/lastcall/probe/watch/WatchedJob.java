package dev.lastcall.probe.watch;

import static dev.lastcall.probe.log.EventLog.LOG;

import dev.lastcall.probe.log.Format;
import java.util.concurrent.Delayed;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A job and its events. It never refers to its runnable, which would keep that alive. */
final class WatchedJob {
  private static final int UNWRITTEN = -1;
  private static final int DETAILED_ERROR_BUDGET = 4 << 20;

  private static int count;
  private static String lastError = "";
  private static int errorChars;
  private static int lastCode = -1;
  private static int lastParent;

  final WatchedPool pool;

  /** The task that it is recorded for. */
  final int task;

  /** The task that it passes on to the work that it submits. */
  final int carried;

  /** Whether the messages that it holds decided its task, and not the thread that submitted it. */
  final boolean byMessage;

  final Sampler.Plan sampling = new Sampler.Plan();

  private final WorkClass code;
  private final int trigger;
  private final int parent;
  private int number = UNWRITTEN;
  private boolean running;
  private boolean interrupted;
  private boolean woken;
  private boolean failed;

  /** A job that nobody was seen to submit. */
  WatchedJob(WatchedPool pool, WorkClass code, int trigger) {
    this.pool = pool;
    this.code = code;
    this.trigger = trigger;
    task = Format.NO_TASK;
    carried = Format.NO_TASK;
    byMessage = false;
    parent = Format.NO_JOB;
  }

  /** A job that is known to be the task's work. */
  WatchedJob(Object work, WatchedPool pool, Context submitter, int owner) {
    this(work, WorkClass.of(work), pool, submitter, owner, Origins.Role.WORK);
  }

  private WatchedJob(
      Object work,
      WorkClass code,
      WatchedPool pool,
      Context submitter,
      int owner,
      Origins.Role role) {
    this.pool = pool;
    this.code = code;
    task = role == Origins.Role.WORK ? owner : Format.NO_TASK;
    carried = role == Origins.Role.PLUMBING ? Format.NO_TASK : owner;
    byMessage = owner != submitter.task();
    WatchedJob from = byMessage ? null : submitter.job();
    if (from == null) {
      parent = Format.NO_JOB;
    } else {
      parent = from.isRelay() || from.task != from.carried ? from.parent : from.number;
    }
    trigger =
        isRelay() || (from != null && from.isRelay()) ? Format.DELAYED : trigger(work, submitter);
  }

  /** A job for work that the current thread is submitting. */
  static WatchedJob of(Object work, WatchedPool pool, Context submitter) {
    WorkClass code = WorkClass.of(work);
    int owner = submitter.taskOf(work);
    boolean tagged = owner != Format.NO_TASK;
    Origins.Role role = tagged ? Origins.role(work, code, pool) : Origins.Role.PLUMBING;
    return new WatchedJob(work, code, pool, submitter, owner, role);
  }

  /** Whether it goes on with a request that a server has moved to another thread. */
  boolean servesRequest() {
    return task != carried && parent == Format.NO_JOB && trigger == Format.AT_ONCE;
  }

  private boolean isRelay() {
    return code.standing == Packages.Standing.RELAY;
  }

  private static int trigger(Object work, Context submitter) {
    return submitter.trigger == Format.DELAYED
            || (work instanceof Delayed due && due.getDelay(TimeUnit.NANOSECONDS) > 0)
        ? Format.DELAYED
        : Format.AT_ONCE;
  }

  /**
   * Writes the submission, once the pool has decided. An earlier time could fall before the end of
   * the job that made room, and the pool would seem to hold more than it can.
   */
  int submit() {
    synchronized (LOG) {
      if (number == UNWRITTEN) {
        Receipts.writeHeldBack(task);
        int home = pool.number();
        int tagged = code.number << Format.TAG_BITS | trigger;
        if (tagged != lastCode || parent != lastParent) {
          lastCode = tagged;
          lastParent = parent;
          LOG.write(Format.ORIGIN, tagged, parent);
        }
        number = count++;
        LOG.write(Format.SUBMITTED, home, task);
      }
      return number;
    }
  }

  void start(int type) {
    synchronized (LOG) {
      running = true;
      LOG.write(type, submit());
      pool.jobStarted();
    }
  }

  /** Starts an item on the thread of this job, or on one that runs none. */
  void startOn(@Nullable WatchedJob host) {
    synchronized (LOG) {
      start(Format.STARTED);
      if (host != null) {
        LOG.write(Format.HOSTED, number, host.number);
      }
    }
  }

  void end(int type) {
    synchronized (LOG) {
      if (running) {
        running = false;
        LOG.write(type, number);
        pool.jobEnded();
      }
    }
  }

  /** Writes that it left the pool, or was never let in. */
  void leave(int type) {
    LOG.write(type, submit());
  }

  void interrupt() {
    synchronized (LOG) {
      if (running && !interrupted) {
        interrupted = true;
        LOG.write(Format.INTERRUPTED, number);
        sampling.interrupted();
      }
    }
  }

  void wake() {
    synchronized (LOG) {
      if (running && interrupted && !woken) {
        woken = true;
        LOG.write(Format.WOKEN, number);
      }
    }
  }

  /** Keeps the first error. Once messages have used their budget, only the class is written. */
  void fail(Throwable thrown) {
    String error = Failures.describe(thrown);
    synchronized (LOG) {
      if (failed) {
        return;
      }
      failed = true;
      if (errorChars > DETAILED_ERROR_BUDGET && !error.equals(lastError)) {
        error = Failures.cause(thrown).getClass().getName();
      }
      String text = error.equals(lastError) ? "" : error;
      errorChars += text.length();
      lastError = error;
      LOG.write(Format.THREW, submit(), text);
    }
    if (task == Format.NO_TASK && parent != Format.NO_JOB) {
      TakenErrors.thrown(Failures.cause(thrown), this);
    }
  }

  void sampled(int stack, String thread) {
    synchronized (LOG) {
      if (running) {
        LOG.write(Format.SAMPLED, number, stack, thread);
      }
    }
  }
}
