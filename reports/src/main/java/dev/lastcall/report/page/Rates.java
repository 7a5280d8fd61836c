package dev.lastcall.report.page;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Turns the counts of fine bins into tasks a second. One task in a bin of 10 ms is not 100 a
 * second, so a rate is taken over a stretch: a tenth of a second or more where tasks flow, and a
 * second or more where they trickle or come in batches. A stretch runs from one task to the first
 * of the next, so a steady rate comes out level.
 */
final class Rates {
  private static final long STEP = 100_000;

  /** A flow is this many steps in a row, each with at least {@link #FLOW_TASKS}. */
  private static final int FLOW_STEPS = 3;

  private static final int FLOW_TASKS = 5;
  private static final int ENOUGH_TASKS = 20;
  private static final int ENOUGH_STEPS = 10;
  private static final int LONGEST_GAP = 15;

  /**
   * The steps from {@code from} up to {@code to}.
   *
   * @param sure whether it is long or dense enough to give a rate by itself
   */
  private record Stretch(int from, int to, double tasks, boolean sure) {}

  private final double[] bins;
  private final int binsPerStep;
  private final double stepSeconds;
  private final double[] steps;
  private final boolean[] flows;

  private Rates(double[] bins, long width) {
    this.bins = bins;
    binsPerStep = (int) Math.max(1, STEP / width);
    stepSeconds = binsPerStep * width / 1e6;
    steps = new double[(bins.length + binsPerStep - 1) / binsPerStep];
    for (int bin = 0; bin < bins.length; bin++) {
      steps[bin / binsPerStep] += bins[bin];
    }
    flows = new boolean[steps.length];
    for (int end = FLOW_STEPS; end <= steps.length; end++) {
      if (Arrays.stream(steps, end - FLOW_STEPS, end).allMatch(tasks -> tasks >= FLOW_TASKS)) {
        Arrays.fill(flows, end - FLOW_STEPS, end, true);
      }
    }
    // A rate just under the mark has steps on both sides of it, and must not flicker between them.
    for (int step = 1; step < steps.length; step++) {
      flows[step] |= flows[step - 1] && steps[step] >= FLOW_TASKS - 1;
    }
  }

  /** The rate in each bin, from the counts in bins of this many microseconds. */
  static double[] of(double[] counts, long width) {
    return new Rates(counts, width).perBin();
  }

  private double[] perBin() {
    List<Stretch> all = stretches();
    double[] rates = new double[bins.length];
    for (int i = 0; i < all.size(); i++) {
      Stretch it = all.get(i);
      Stretch before = i > 0 && all.get(i - 1).to == it.from ? all.get(i - 1) : it;
      Stretch after = i + 1 < all.size() && all.get(i + 1).from == it.to ? all.get(i + 1) : it;
      // A short stretch claims no more than its own tasks, unless it carries on a neighbour's rate.
      double most = Math.max(it.tasks, Math.max(sureRate(before), sureRate(after)));
      // Next to silence, the line begins with the first task and ends with the last.
      int from = it.from * binsPerStep;
      int to = Math.min(bins.length, it.to * binsPerStep);
      int[] busy = IntStream.range(from, to).filter(bin -> bins[bin] > 0).toArray();
      Arrays.fill(
          rates,
          before.equals(it) ? busy[0] : from,
          after.equals(it) ? busy[busy.length - 1] + 1 : to,
          it.sure ? rate(it) : Math.min(rate(it), most));
    }
    return rates;
  }

  private List<Stretch> stretches() {
    int[] busy = IntStream.range(0, steps.length).filter(step -> steps[step] > 0).toArray();
    List<Stretch> all = new ArrayList<>();
    int first = 0;
    double tasks = 0;
    for (int i = 0; i < busy.length; i++) {
      int from = busy[first];
      tasks += steps[busy[i]];
      boolean silence = i + 1 == busy.length || busy[i + 1] - busy[i] > LONGEST_GAP;
      int to = silence ? busy[i] + 1 : busy[i + 1];
      boolean enough = to - from >= ENOUGH_STEPS || (flows[from] && tasks >= ENOUGH_TASKS);
      if (silence || enough || flows[to] != flows[from] || isBurst(to, tasks)) {
        // A flow ends where its tasks do, whatever comes a little later.
        all.add(new Stretch(from, flows[from] ? busy[i] + 1 : to, tasks, enough || flows[from]));
        first = i + 1;
        tasks = 0;
      }
    }
    return all;
  }

  /** A burst begins a stretch, or it would be drawn before it came. */
  private boolean isBurst(int step, double tasksBefore) {
    return steps[step] >= ENOUGH_TASKS && steps[step] > 2 * tasksBefore;
  }

  private double rate(Stretch stretch) {
    return stretch.tasks / ((stretch.to - stretch.from) * stepSeconds);
  }

  private double sureRate(Stretch stretch) {
    return stretch.sure ? rate(stretch) : 0;
  }
}
