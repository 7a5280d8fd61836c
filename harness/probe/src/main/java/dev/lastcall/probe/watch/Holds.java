package dev.lastcall.probe.watch;

import static dev.lastcall.probe.log.EventLog.LOG;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lastcall.probe.log.Format;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Holds one task just before a hand-off, until its pool has been shut down. It only ever delays a
 * thread, as the scheduler or the collector could. {@link Format#HOLD_FILE} describes the files.
 */
public final class Holds {
  private static final long MILLIS = 1_000_000;

  /** For the harness to see the catch and begin the stop. */
  private static final long NOTICE = 600 * MILLIS;

  /** For a pool to close after the call that closes it has begun, and for a reply to leave. */
  private static final long MOMENT = 20 * MILLIS;

  /** The longest that a shutdown waits for the task that it has overtaken. */
  private static final long FIRST = 400 * MILLIS;

  private static volatile @Nullable Holds planned;

  private final File held;
  private final int nth;
  private final int fromTask;
  private final long limit;
  private final Map<Integer, Integer> handOffs = new HashMap<>();
  private boolean spent;
  private volatile @Nullable Caught caught;
  private volatile boolean overtaken;

  /** The frame is the request or job that the thread is in, if the probe knows of one. */
  private record Caught(WatchedPool pool, Context context, @Nullable Frame frame, long at) {}

  private Holds(File held, String[] plan) {
    this.held = held;
    nth = Integer.parseInt(plan[0]);
    fromTask = Integer.parseInt(plan[1]);
    limit = Long.parseLong(plan[2]) * MILLIS;
  }

  /** Reads the plan, if the harness has left one. */
  public static void open(String folder) throws IOException {
    File plan = new File(folder, Format.HOLD_FILE);
    if (plan.exists()) {
      try (InputStream in = new FileInputStream(plan)) {
        planned =
            new Holds(
                new File(folder, Format.HELD_FILE),
                new String(in.readAllBytes(), UTF_8).split(" "));
      }
    }
  }

  /** Called before a job is offered, with none of the probe's locks. */
  static void handingOff(WatchedJob job) {
    Holds holds = planned;
    if (holds == null || job.task == Format.NO_TASK) {
      return;
    }
    try {
      if (holds.nth == 0) {
        holds.say(job.task + "\t" + job.pool.shownName());
      } else if (holds.claim(job.task)) {
        holds.hold(job);
      }
    } catch (IOException e) {
      LOG.gap("the probe could not hold a task: " + e);
    }
  }

  /** The file is the claim, so that no other JVM and no later life holds a task too. */
  private synchronized boolean claim(int task) throws IOException {
    if (spent || task < fromTask || task >= Format.FIRST_TRIAL) {
      return false;
    }
    int number = handOffs.getOrDefault(task, 0) + 1;
    handOffs.put(task, number);
    spent = number == nth;
    return spent && held.createNewFile();
  }

  private void hold(WatchedJob job) throws IOException {
    Context context = Context.current();
    Frame outermost = context.top;
    while (outermost != null && outermost.parent != null) {
      outermost = outermost.parent;
    }
    long began = System.nanoTime();
    caught = new Caught(job.pool, context, outermost, began);
    say(job.task + "\t" + job.pool.shownName());
    long open = began;
    for (long now = began; !overtaken && !context.thread.isInterrupted(); now = System.nanoTime()) {
      long sinceSignal = JvmVitals.sinceSignal(now);
      open = job.pool.isClosed() ? open : now;
      if (now - open > MOMENT
          || (sinceSignal < 0 ? now - began > NOTICE + limit : sinceSignal > limit)) {
        break;
      }
      LockSupport.parkNanos(MILLIS);
    }
    sayEnd(began);
    if (!overtaken) {
      caught = null;
    }
  }

  /**
   * Called once a pool is shut down. The held task goes first, to the end of its request or job, or
   * the JVM's exit could hide what the pool does with it.
   */
  static void shutDown(Object executor) {
    Holds holds = planned;
    Caught waiting = holds == null ? null : holds.caught;
    if (holds == null
        || waiting == null
        || KnownPools.known(executor) != waiting.pool
        || holds.overtaken) {
      return;
    }
    holds.overtaken = true;
    long since = System.nanoTime();
    long busy = since;
    for (long now = since;
        now - busy < MOMENT && now - since < Math.min(holds.limit, FIRST);
        now = System.nanoTime()) {
      busy = isIn(waiting.context, waiting.frame) ? now : busy;
      LockSupport.parkNanos(MILLIS);
    }
    try {
      holds.sayEnd(waiting.at);
    } catch (IOException e) {
      LOG.gap("the probe could not hold a task: " + e);
    }
  }

  private static boolean isIn(Context context, @Nullable Frame wanted) {
    for (Frame frame = context.top; frame != null; frame = frame.parent) {
      if (frame == wanted) {
        return true;
      }
    }
    return false;
  }

  private void sayEnd(long began) throws IOException {
    long now = System.nanoTime();
    say((now - began) / 1000 + "\t" + (JvmVitals.sinceSignal(now) >= 0));
  }

  /** A stream, since a channel refuses an interrupted thread. */
  private void say(String line) throws IOException {
    try (OutputStream out = new FileOutputStream(held, true)) {
      out.write((line + "\n").getBytes(UTF_8));
    }
  }
}
