package dev.lastcall.probe.watch;

import dev.lastcall.probe.log.Format;
import java.util.PriorityQueue;
import java.util.concurrent.locks.LockSupport;

/** Samples long-running jobs all along, since SIGKILL leaves no last chance to. */
public final class Sampler implements Runnable {
  private static final long MILLIS = 1_000_000;
  private static final long TICK = 50 * MILLIS;
  private static final long FIRST_WAIT = 150 * MILLIS;
  private static final long LONGEST_WAIT = 1000 * MILLIS;
  private static final int PER_TICK = 4;
  private static final int MAX_FRAMES = 64;
  private static final int CHAR_BUDGET = 8 << 20;

  /** When one job is next due. The wait doubles, and starts again at an interrupt. */
  static final class Plan {
    private volatile boolean interrupted;
    private boolean seen;
    private boolean seenInterrupted;
    private long due;
    private long wait;
    private int lastStack;

    void interrupted() {
      interrupted = true;
    }

    private boolean isDue(long now) {
      if (interrupted && !seenInterrupted) {
        seenInterrupted = true;
        wait = TICK;
        due = now;
      } else if (!seen) {
        wait = FIRST_WAIT;
        due = now + wait;
      }
      seen = true;
      return now - due >= 0;
    }
  }

  private record Candidate(Thread thread, WatchedJob job) implements Comparable<Candidate> {
    @Override
    public int compareTo(Candidate other) {
      return Long.signum(job.sampling.due - other.job.sampling.due);
    }
  }

  /** Jobs of one urgency, with a rate and a budget that the others cannot use up. */
  private static final class Tier {
    final PriorityQueue<Candidate> due = new PriorityQueue<>();
    int chars;
  }

  private final Tier interrupted = new Tier();
  private final Tier tagged = new Tier();
  private final Tier others = new Tier();

  private Sampler() {}

  /** Starts the daemon, in the root group, where the target does not count it among its own. */
  public static void start() {
    ThreadGroup root = Thread.currentThread().getThreadGroup();
    while (root.getParent() != null) {
      root = root.getParent();
    }
    Thread thread = new Thread(root, new Sampler(), "lastcall-probe", 0, false);
    thread.setDaemon(true);
    thread.start();
  }

  @Override
  public void run() {
    while (true) {
      try {
        LockSupport.parkNanos(TICK);
        Thread.interrupted();
        WeakIdentityMap.purge();
        tick(System.nanoTime());
      } catch (Throwable e) {
        // Memory may be short. A missed sample loses no event, and the next tick tries again.
      }
    }
  }

  private void tick(long now) {
    for (Context context : Context.ALL.values()) {
      for (Frame frame = context.top; frame != null; frame = frame.parent) {
        WatchedJob job = frame.kind == Frame.Kind.RUN ? frame.job : null;
        if (job != null && job.sampling.isDue(now)) {
          Tier ordinary = job.task == Format.NO_TASK ? others : tagged;
          Tier tier = job.sampling.seenInterrupted ? interrupted : ordinary;
          tier.due.add(new Candidate(context.thread, job));
        }
      }
    }
    sample(interrupted, 4 * PER_TICK, now);
    sample(tagged, PER_TICK, now);
    sample(others, 1, now);
  }

  private static void sample(Tier tier, int most, long now) {
    for (int i = 0; i < most && !tier.due.isEmpty() && tier.chars < CHAR_BUDGET; i++) {
      Candidate next = tier.due.remove();
      Plan plan = next.job.sampling;
      plan.due = now + plan.wait;
      plan.wait = Math.min(2 * plan.wait, LONGEST_WAIT);
      String stack = stack(next.thread);
      String text = stack.hashCode() == plan.lastStack ? "" : stack;
      plan.lastStack = stack.hashCode();
      tier.chars += text.length();
      next.job.sampled(text);
    }
    tier.due.clear();
  }

  private static String stack(Thread thread) {
    StringBuilder text = new StringBuilder(thread.getName().replace('\n', ' '));
    StackTraceElement[] frames = thread.getStackTrace();
    for (int i = 0; i < frames.length && i < MAX_FRAMES; i++) {
      StackTraceElement frame = frames[i];
      text.append('\n')
          .append(
              new StackTraceElement(
                  frame.getClassName(),
                  frame.getMethodName(),
                  frame.getFileName(),
                  frame.getLineNumber()));
    }
    return text.toString();
  }
}
