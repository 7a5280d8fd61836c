package dev.lastcall.report.figures;

import static dev.lastcall.history.Micros.NEVER;
import static dev.lastcall.history.Micros.micros;

import dev.lastcall.history.Job;
import dev.lastcall.history.Occupancy;
import dev.lastcall.history.Pool;
import dev.lastcall.history.Span;
import dev.lastcall.scenario.Words;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.stream.LongStream;

/** Advice on a pool's threads and queue, from what the run measured. */
public final class Sizing {
  private static final long SECOND = 1_000_000;

  private final PoolUse use;
  private final long end;
  private final LongSummaryStatistics runTimes;
  private final double mean;

  /** Nothing runs past {@code end}. */
  public Sizing(PoolUse use, long end) {
    this.use = use;
    this.end = end;
    // Leaving out the jobs that were cut off would hide exactly the slow ones.
    runTimes =
        use.runs(end).mapToLong(run -> Math.max(1, run.to() - run.from())).summaryStatistics();
    mean = runTimes.getAverage();
  }

  /** A few sentences, or none if no job ran. */
  public List<String> advice() {
    if (runTimes.getCount() == 0) {
      return List.of();
    }
    List<String> advice = new ArrayList<>(List.of(runTime(), threads()));
    Pool pool = use.pool();
    if (workers() == Pool.UNBOUNDED) {
      advice.add(
          "The pool puts no limit on its threads. Set one, unless something else limits what it is"
              + " given.");
    } else {
      advice.addAll(queue(pool));
    }
    return advice;
  }

  private String runTime() {
    long cut = runTimes.getCount() - use.jobs().stream().filter(PoolUse::ranWhole).count();
    String note = " With " + cut + " interrupted or cut off, the real figures are higher.";
    String jobs = Words.count(runTimes.getCount(), "job");
    return "%s ran for %s on average, and the slowest for %s.%s"
        .formatted(jobs, time(mean), time((double) runTimes.getMax()), cut == 0 ? "" : note);
  }

  private String threads() {
    int rate = busiestSecond();
    long needed = (long) Math.ceil(rate * mean / SECOND);
    String law =
        "By Little's law, the busiest second's %s at %s each need %s"
            .formatted(Words.count(rate, "job"), time(mean), Words.count(needed, "thread"));
    int threads = workers();
    if (threads == Pool.UNBOUNDED) {
      return law + ".";
    }
    String serves = String.format(Locale.ROOT, "%.1f", threads * (SECOND / mean));
    String behind = "finishes " + serves + " a second, and the rest must wait or be rejected.";
    return law + ". With " + threads + ", the pool " + (needed <= threads ? "keeps up." : behind);
  }

  private List<String> queue(Pool pool) {
    boolean unbounded = pool.queueCapacity() == Pool.UNBOUNDED;
    int depth = unbounded ? Occupancy.of(use.waits(end)).peak() : pool.queueCapacity();
    // The running jobs, then the queue in rounds of one job for each thread.
    double rounds = 1 + Math.ceil((double) depth / workers());
    String queue =
        unbounded ? "The queue is unbounded. Its peak of " + depth : "A full queue of " + depth;
    String needs =
        "%s needs %s to drain at the average run time, and %s at the slowest."
            .formatted(queue, time(rounds * mean), time(rounds * runTimes.getMax()));
    Duration drain = use.expect().drain();
    if (drain == null) {
      return List.of(needs, "Set expect.drain to compare that with the drain window.");
    }
    long fits = ((long) (micros(drain) / mean) - 1) * workers();
    String window = "The drain window of " + Words.time(drain);
    if (fits < 0) {
      return List.of(
          needs,
          window
              + " is shorter than one average job. Lengthen it, or hand back whatever is running"
              + " and queued.");
    }
    String clears = fits == 0 ? "only the running jobs" : "a queue of " + fits;
    String remedy =
        unbounded
            ? " Bound the queue."
            : fits >= depth
                ? ""
                : " Shorten the queue, lengthen the window, or hand back the rest.";
    return List.of(needs, window + " clears " + clears + " at the average run time." + remedy);
  }

  /**
   * A pool grows past its core size only when its queue is full, which an unbounded one never is.
   */
  private int workers() {
    Pool pool = use.pool();
    boolean neverGrows =
        switch (pool.kind()) {
          case SCHEDULED -> true;
          case THREAD_POOL -> pool.queueCapacity() == Pool.UNBOUNDED;
          case FORK_JOIN, COMMON, THREAD_PER_TASK, QUEUE, TIMER, EVENT_LOOP -> false;
        };
    return neverGrows ? Math.max(1, pool.coreSize()) : pool.maxSize();
  }

  private int busiestSecond() {
    LongStream times = use.jobs().stream().mapToLong(Job::submitted).filter(at -> at != NEVER);
    return Occupancy.of(times.mapToObj(at -> new Span(at, at + SECOND))).peak();
  }

  private static String time(double micros) {
    return micros < 1000 ? Math.round(micros) + " µs" : Words.time(Math.round(micros));
  }
}
