package dev.lastcall.engine.load;

import static dev.lastcall.history.Micros.NEVER;
import static dev.lastcall.history.Micros.micros;

import dev.lastcall.history.Micros;
import dev.lastcall.scenario.Phase;
import dev.lastcall.scenario.Workload;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;

/** When every task of a scenario is due. Pure arithmetic: nothing the target does can change it. */
public final class Arrivals {
  private static final int STEEP = 12_000;

  private final long[] due;
  private final int[] workload;
  private final int busiestSecond;

  public Arrivals(List<Workload> workloads) {
    long[][] each = workloads.stream().map(w -> dueTimes(w.load())).toArray(long[][]::new);
    due = new long[Arrays.stream(each).mapToInt(times -> times.length).sum()];
    workload = new int[due.length];
    int[] next = new int[each.length];
    for (int task = 0; task < due.length; task++) {
      due[task] = NEVER;
      for (int w = 0; w < each.length; w++) {
        if (next[w] < each[w].length && each[w][next[w]] < due[task]) {
          due[task] = each[w][next[w]];
          workload[task] = w;
        }
      }
      next[workload[task]]++;
    }
    busiestSecond = mostInASecond(due);
  }

  public int size() {
    return due.length;
  }

  public long due(int task) {
    return due[task];
  }

  public int workload(int task) {
    return workload[task];
  }

  /** Whether some second has so many tasks that the driver must be tuned for speed alone. */
  public boolean steep() {
    return busiestSecond >= STEEP;
  }

  /** The most tasks that are due within any one second. */
  int busiestSecond() {
    return busiestSecond;
  }

  private static int mostInASecond(long[] due) {
    int most = 0;
    for (int first = 0, last = 0; last < due.length; last++) {
      while (due[last] - due[first] >= 1_000_000) {
        first++;
      }
      most = Math.max(most, last - first + 1);
    }
    return most;
  }

  /** The end of the last phase that is heavier than the load's end, or {@link Micros#NEVER}. */
  public static long floodEnd(List<Phase> load) {
    Phase last = load.get(load.size() - 1);
    double calm = last instanceof Phase.Rate rate ? rate.to() : last.peakRate();
    long end = NEVER;
    long at = 0;
    for (Phase phase : load.subList(0, load.size() - 1)) {
      at += micros(phase.length());
      end = phase.peakRate() > calm ? at : end;
    }
    return end;
  }

  private static long[] dueTimes(List<Phase> load) {
    LongStream.Builder due = LongStream.builder();
    long start = 0;
    for (Phase phase : load) {
      long offset = start;
      within(phase).forEach(at -> due.add(offset + at));
      start += micros(phase.length());
    }
    return due.build().toArray();
  }

  private static LongStream within(Phase phase) {
    if (phase instanceof Phase.Burst burst) {
      return LongStream.generate(() -> 0).limit(burst.count());
    }
    if (phase instanceof Phase.Replay replay) {
      return replay.arrivals().stream().mapToLong(at -> at);
    }
    Phase.Rate rate = (Phase.Rate) phase;
    double seconds = micros(rate.length()) / 1e6;
    double slope = (rate.to() - rate.from()) / seconds;
    long count = (long) Math.ceil((rate.from() + rate.to()) / 2 * seconds - 1e-6);
    // Task n is due when the area under the rate reaches n: from*t + slope*t*t/2 = n.
    return LongStream.range(0, count)
        .map(n -> n == 0 ? 0 : Math.round(2e6 * n / (rate.from() + rateAtTask(rate, slope, n))));
  }

  private static double rateAtTask(Phase.Rate rate, double slope, long n) {
    return Math.sqrt(Math.max(0, rate.from() * rate.from() + 2 * slope * n));
  }
}
