package dev.lastcall.recordings;

import dev.lastcall.recordings.Intervals.Interval;
import dev.lastcall.scenario.Words;
import java.util.Arrays;
import java.util.List;

/** The sum of the chosen series, second by second. */
record SeriesSum(List<Intervals> series, String gapPolicy) implements RecordedValues {
  private static final double MAX_LEVEL = 1e9;

  @Override
  public Window whole() {
    long first = Math.floorDiv(start(), Times.SECOND);
    long length = series.stream().mapToLong(Intervals::end).max().orElseThrow() - start();
    return new Window(first, first + (length + Times.SECOND - 1) / Times.SECOND);
  }

  @Override
  public double[] perSecond(Window window, Notes notes) {
    double[] values = new double[window.seconds()];
    // Seconds count from the first sample, so that a scrape at .781 does not smear each step.
    long from = start() + (window.from() - whole().from()) * Times.SECOND;
    long to = from + values.length * Times.SECOND;
    for (Intervals one : series) {
      if (!one.note().isEmpty()) {
        notes.add(one.note());
      }
      for (Interval interval : one.all()) {
        long left = Math.max(from, interval.start());
        long right = Math.min(to, interval.end());
        if (left < right && (!interval.gap() || fills(left - from, right - left, notes))) {
          spread(interval, left, right, from, values);
        }
      }
    }
    if (Arrays.stream(values).anyMatch(value -> value > MAX_LEVEL)) {
      throw new BadRecording(
          "a value is above the limit of 1,000,000,000 a second. Check %s", Options.flag("values"));
    }
    return values;
  }

  private long start() {
    return series.stream().mapToLong(Intervals::start).min().orElseThrow();
  }

  private static void spread(Interval interval, long left, long right, long from, double[] values) {
    for (long at = left; at < right; ) {
      int second = (int) ((at - from) / Times.SECOND);
      long until = Math.min(right, from + (second + 1) * Times.SECOND);
      values[second] += interval.area(at, until);
      at = until;
    }
  }

  private boolean fills(long at, long length, Notes notes) {
    String gap =
        "gap of %s from second %s (missing or NaN values)"
            .formatted(Words.time(length), at / Times.SECOND);
    if (gapPolicy.equals("refuse")) {
      throw new BadRecording(
          "it has a %s. Choose another window, or bridge or zero with %s",
          gap, Options.flag("gaps"));
    }
    boolean zero = gapPolicy.equals("zero");
    String bridged =
        " is bridged from the values beside it. If nothing happened then, give zero with ";
    notes.gap("A " + gap + (zero ? " is read as zero." : bridged + Options.flag("gaps") + "."));
    return !zero;
  }
}
