package dev.lastcall.recordings;

import dev.lastcall.recordings.TimeSeries.Sample;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * One series as levels that follow each other without a hole. A sample holds from its time until
 * the next one is due.
 */
record Intervals(List<Interval> all, String note) {

  /** A level that changes evenly from one value to the other. A gap's level is made up. */
  record Interval(long start, long end, double from, double to, boolean gap) {

    /** The level's integral between two times inside the interval, in seconds. */
    double area(long left, long right) {
      double middle = (left - start + (right - left) / 2.0) / (end - start);
      return (from + (to - from) * middle) * (right - left) / Times.SECOND;
    }
  }

  static Intervals of(TimeSeries series, FileScan scan) {
    List<Sample> samples = series.samples(scan.options);
    List<Sample> known = samples.stream().filter(s -> !Double.isNaN(s.value())).toList();
    if (samples.size() < 2 || known.isEmpty()) {
      throw new BadRecording(
          "%s has too few values: it takes two times to tell their interval",
          Options.quote(series.name));
    }
    long step = usualStep(samples.stream().mapToLong(Sample::at).toArray());
    SeriesMeaning meaning =
        SeriesMeaning.of(series, known.stream().mapToDouble(Sample::value).toArray(), step, scan);

    if (meaning.kind() == SeriesMeaning.Kind.TOTAL) {
      return new Intervals(increases(known, step), meaning.note());
    }
    long end = samples.get(samples.size() - 1).at() + step;
    List<Interval> all = levels(known, samples.get(0).at(), end, step, meaning);
    if (scan.measure == Measure.SHARE && all.stream().anyMatch(one -> one.from > 1.000001)) {
      throw new BadRecording(
          "%s goes above 100%%, so it is not a share of calls. Check %s",
          Options.quote(series.name), Options.flag("values"));
    }
    return new Intervals(all, meaning.note());
  }

  /** The lower median of the steps between ascending times. */
  static long usualStep(long[] times) {
    long[] steps =
        IntStream.range(1, times.length).mapToLong(i -> times[i] - times[i - 1]).sorted().toArray();
    return steps[(steps.length - 1) / 2];
  }

  private static List<Interval> levels(
      List<Sample> known, long start, long end, long step, SeriesMeaning meaning) {
    List<Interval> all = new ArrayList<>();
    long reached = start;
    for (int i = 0; i < known.size(); i++) {
      long at = known.get(i).at();
      long next = i + 1 < known.size() ? known.get(i + 1).at() : end;
      long until = late(next - at, step) ? at + step : next;
      double level =
          meaning.kind() == SeriesMeaning.Kind.COUNT
              ? known.get(i).value() * ((double) Times.SECOND / (until - at))
              : meaning.level(known.get(i));
      if (at > reached) {
        all.add(
            new Interval(
                reached, at, all.isEmpty() ? level : all.get(all.size() - 1).to, level, true));
      }
      all.add(new Interval(at, until, level, level, false));
      reached = until;
    }
    if (end > reached) {
      double level = all.get(all.size() - 1).to;
      all.add(new Interval(reached, end, level, level, true));
    }
    return all;
  }

  private static List<Interval> increases(List<Sample> known, long step) {
    List<Interval> all = new ArrayList<>();
    for (int i = 1; i < known.size(); i++) {
      Sample before = known.get(i - 1);
      Sample now = known.get(i);
      double increase = now.value() >= before.value() ? now.value() - before.value() : now.value();
      double rate = increase * Times.SECOND / (now.at() - before.at());
      all.add(new Interval(before.at(), now.at(), rate, rate, late(now.at() - before.at(), step)));
    }
    if (all.isEmpty()) {
      throw new BadRecording("a running total needs at least two values");
    }
    return all;
  }

  private static boolean late(long interval, long step) {
    return interval > step * 3 / 2;
  }

  long start() {
    return all.get(0).start;
  }

  long end() {
    return all.get(all.size() - 1).end;
  }
}
