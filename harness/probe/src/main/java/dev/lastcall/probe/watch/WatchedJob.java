package dev.lastcall.probe.watch;

import static dev.lastcall.probe.log.EventLog.LOG;

import dev.lastcall.probe.log.Format;

/** A job and its events. It never refers to its runnable, which would keep that alive. */
final class WatchedJob {
  private static final int UNWRITTEN = -1;
  private static final int DETAILED_ERROR_BUDGET = 4 << 20;

  private static int count;
  private static String lastError = "";
  private static int errorChars;

  final WatchedPool pool;

  /** The task that it is recorded for. */
  final int task;

  /** The task that it passes on to the work that it submits. */
  final int carried;

  final Sampler.Plan sampling = new Sampler.Plan();

  private int number = UNWRITTEN;
  private boolean running;
  private boolean interrupted;
  private boolean failed;

  WatchedJob(WatchedPool pool, int task, Origins.Role role) {
    this.pool = pool;
    this.task = role == Origins.Role.WORK ? task : Format.NO_TASK;
    this.carried = role == Origins.Role.PLUMBING ? Format.NO_TASK : task;
  }

  /** A job for work that the current thread is submitting for this task. */
  static WatchedJob of(Object work, WatchedPool pool, int task) {
    return new WatchedJob(
        pool, task, task == Format.NO_TASK ? Origins.Role.PLUMBING : Origins.role(work, pool));
  }

  /**
   * Writes the submission, once the pool has decided. An earlier time could fall before the end of
   * the job that made room, and the pool would seem to hold more than it can.
   */
  int submit() {
    synchronized (LOG) {
      if (number == UNWRITTEN) {
        int home = pool.number();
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
  }

  void sampled(String text) {
    synchronized (LOG) {
      if (running) {
        LOG.write(Format.SAMPLED, number, text);
      }
    }
  }
}
