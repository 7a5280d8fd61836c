package dev.lastcall.probe.watch;

import static dev.lastcall.probe.log.EventLog.LOG;

import dev.lastcall.probe.log.Format;
import java.util.PriorityQueue;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Samples slow jobs and requests all along, since SIGKILL leaves no last chance to. */
public final class Sampler implements Runnable {
  private static final long MILLIS = 1_000_000;
  private static final long TICK = 50 * MILLIS;
  private static final long FIRST_WAIT = 150 * MILLIS;
  private static final long LONGEST_WAIT = 1000 * MILLIS;
  private static final int PER_TICK = 4;
  private static final int BYTE_BUDGET = 8 << 20;

  /** When one job or request is next due. The wait doubles, and starts again at an interrupt. */
  static final class Plan {
    private volatile boolean interrupted;
    private boolean seen;
    private boolean seenInterrupted;
    private long due;
    private long wait;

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

  private record Candidate(
      Context context, Plan plan, @Nullable WatchedJob job, @Nullable Frame request)
      implements Comparable<Candidate> {
    @Override
    public int compareTo(Candidate other) {
      return Long.signum(plan.due - other.plan.due);
    }
  }

  /** Jobs of one urgency, with a rate and a budget that the others cannot use up. */
  private static final class Tier {
    final PriorityQueue<Candidate> due = new PriorityQueue<>();
    final StackWriter stacks = new StackWriter(BYTE_BUDGET);
  }

  private final Tier interrupted = new Tier();
  private final Tier tagged = new Tier();
  private final Tier others = new Tier();
  private final Tier requests = new Tier();
  private final Dumps dumps = new Dumps();

  private Sampler() {}

  /** Starts the daemon, in the root group, where the target does not count it among its own. */
  public static void start() {
    JvmVitals.prepare();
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
    Receipts.tick();
    dumps.tick(now);
    for (Context context : Context.ALL.values()) {
      if (context.top != null || context.reading != null) {
        collectJobs(context, now);
        collectRequest(context, now);
      }
    }
    sample(interrupted, 4 * PER_TICK, now);
    sample(tagged, PER_TICK, now);
    sample(requests, PER_TICK, now);
    sample(others, 1, now);
  }

  private void collectJobs(Context context, long now) {
    for (WatchedJob job : context.jobs()) {
      if (job.sampling.isDue(now)) {
        Tier ordinary = job.task == Format.NO_TASK ? others : tagged;
        Tier tier = job.sampling.seenInterrupted ? interrupted : ordinary;
        tier.due.add(new Candidate(context, job.sampling, job, null));
      }
    }
  }

  private void collectRequest(Context context, long now) {
    Frame request = request(context);
    if (request != null) {
      if (request.sampling == null) {
        request.sampling = new Plan();
      }
      if (request.sampling.isDue(now)) {
        requests.due.add(new Candidate(context, request.sampling, null, request));
      }
    }
  }

  /** The outermost frame of a task's request, which lasts as long as its handler. */
  private static @Nullable Frame request(Context context) {
    Frame request = null;
    for (Frame frame = context.top; frame != null; frame = frame.parent) {
      if (frame.servesRequest()
          && frame.ownTask != Format.NO_TASK
          && (request == null || frame.ownTask == request.ownTask)) {
        request = frame;
      }
    }
    return request == null ? context.reading : request;
  }

  private static void sample(Tier tier, int most, long now) {
    for (int i = 0; i < most && !tier.due.isEmpty() && !tier.stacks.isSpent(); i++) {
      Candidate next = tier.due.remove();
      next.plan.due = now + next.plan.wait;
      next.plan.wait = Math.min(2 * next.plan.wait, LONGEST_WAIT);
      Thread thread = next.context.thread;
      int stack = tier.stacks.number(thread.getStackTrace());
      tier.stacks.charge();
      if (next.job != null) {
        next.job.sampled(stack, thread.getName());
      } else if (next.request != null && next.request == request(next.context)) {
        LOG.write(Format.REQUEST_SAMPLED, next.request.ownTask, stack, thread.getName());
      }
    }
    tier.due.clear();
  }
}
