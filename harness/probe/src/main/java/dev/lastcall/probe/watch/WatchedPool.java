package dev.lastcall.probe.watch;

import static dev.lastcall.probe.log.EventLog.LOG;

import dev.lastcall.probe.log.Format;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A pool and its events. It never refers to its executor, which would keep that alive. */
final class WatchedPool {
  static final int UNBOUNDED = -1;

  private static int count;

  final String kind;
  final int queueCapacity;

  /** What is known of work that comes in a wrapper, whose class says nothing. */
  final Origins.Origin wrapped = new Origins.Origin();

  private final List<WatchedPool> views = new ArrayList<>(0);
  private String description = "";
  private String firstName = "";
  private int number = -1;
  private volatile @Nullable String name;
  private volatile int marks;
  private volatile long stoppedAt;
  private int running;
  private boolean endsWhenIdle;

  WatchedPool(String kind, int queueCapacity) {
    this.kind = kind;
    this.queueCapacity = queueCapacity;
  }

  static WatchedPool threadPerTask() {
    return new WatchedPool("THREAD_PER_TASK", 0).describe(0, UNBOUNDED, "");
  }

  WatchedPool describe(int core, int max, String policy) {
    synchronized (LOG) {
      description = kind + " " + core + " " + max + " " + queueCapacity + " " + policy;
      if (number >= 0) {
        LOG.write(Format.POOL, number, description);
      }
    }
    return this;
  }

  int number() {
    synchronized (LOG) {
      if (number < 0) {
        number = count++;
        LOG.write(Format.POOL, number, description);
        if (!firstName.isEmpty()) {
          LOG.write(Format.NAMED, number, firstName);
        }
      }
      return number;
    }
  }

  /** Narrows the name to what this thread's has in common with the others'. */
  void name(String thread) {
    String known = name;
    if (known != null && thread.startsWith(known)) {
      return;
    }
    synchronized (LOG) {
      int differs = name == null ? -1 : Arrays.mismatch(name.toCharArray(), thread.toCharArray());
      int end = differs < 0 ? thread.length() : differs;
      while (end > 0 && Character.isDigit(thread.charAt(end - 1))) {
        end--;
      }
      // A lone odd name must not wipe out the name by which a scenario knows the pool.
      if (end > 0 || name == null) {
        name = thread.substring(0, end);
        LOG.write(Format.NAMED, number(), name);
      }
    }
  }

  /** Gives a new pool a name that holds until a thread gives it one. */
  WatchedPool nameForNow(String text) {
    firstName = text;
    return this;
  }

  /** Its name so far, on one line. */
  String shownName() {
    String known = name;
    return (known == null ? firstName : known).replaceAll("\\s", " ");
  }

  boolean isWritten() {
    synchronized (LOG) {
      return number >= 0;
    }
  }

  /** Writes the first shutdown, the first shutdownNow or the termination. */
  void mark(int type) {
    synchronized (LOG) {
      if (!has(type)) {
        if (type == Format.SHUTDOWN_NOW) {
          stoppedAt = System.nanoTime();
        }
        marks = marks | 1 << type;
        LOG.write(type, number());
        for (WatchedPool view : views) {
          if (view.isWritten()) {
            view.mark(type);
          }
        }
      }
    }
  }

  /** Lends its threads to another pool, which therefore ends when this one does. */
  WatchedPool share(WatchedPool view) {
    synchronized (LOG) {
      views.add(view);
    }
    return view;
  }

  boolean has(int type) {
    return (marks & 1 << type) != 0;
  }

  boolean isClosed() {
    return has(Format.SHUTDOWN) || has(Format.SHUTDOWN_NOW);
  }

  /** Whether shutdownNow() has been called, and has reached this thread. */
  boolean hasStopped(Context context) {
    return has(Format.SHUTDOWN_NOW)
        && !kind.equals("TIMER")
        && (context.interruptedAt - stoppedAt >= 0 || context.thread.isInterrupted());
  }

  /** Closes an executor that has no terminated state of its own. */
  void close() {
    synchronized (LOG) {
      mark(Format.SHUTDOWN);
      endsWhenIdle = true;
      terminateIfIdle();
    }
  }

  void jobStarted() {
    running++;
  }

  void jobEnded() {
    running--;
    terminateIfIdle();
  }

  private void terminateIfIdle() {
    if (endsWhenIdle && running == 0) {
      mark(Format.TERMINATED);
    }
  }
}
