package dev.lastcall.report.page;

import static dev.lastcall.history.Micros.NEVER;

import dev.lastcall.history.Span;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The run's time from zero in equal bins, which keeps a page's size apart from the run's. */
record Bins(long width, int count) {

  /** At most about {@code most} bins, of a round width, that reach past {@code end}. */
  static Bins covering(long end, int most) {
    for (long decade = 1000; ; decade *= 10) {
      for (long width : new long[] {decade, 2 * decade, 5 * decade}) {
        if (end / width <= most) {
          return new Bins(width, (int) (Math.max(0, end) / width) + 2);
        }
      }
    }
  }

  long start(int bin) {
    return bin * width;
  }

  private int of(long time) {
    return (int) Math.max(0, Math.min(count - 1, time / width));
  }

  /** How many of the times fall in each bin. */
  double[] counts(LongStream times) {
    double[] counts = new double[count];
    times.filter(time -> time != NEVER).forEach(time -> counts[of(time)]++);
    return counts;
  }

  /** The median and the longest of each bin's spans, in milliseconds. An empty bin has NaN. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared, and read only by its maker.
  record Spread(double[] median, double[] worst) {}

  /** Puts each span that ended into the bin of its end. */
  Spread spread(Stream<Span> spans) {
    Map<Integer, LongStream.Builder> lengths = new HashMap<>();
    spans
        .filter(span -> span.from() != NEVER && span.to() != NEVER)
        .forEach(
            span ->
                lengths
                    .computeIfAbsent(of(span.to()), bin -> LongStream.builder())
                    .add(Math.max(0, span.to() - span.from())));
    Spread spread = new Spread(new double[count], new double[count]);
    Arrays.fill(spread.median(), Double.NaN);
    Arrays.fill(spread.worst(), Double.NaN);
    lengths.forEach(
        (bin, builder) -> {
          long[] sorted = builder.build().sorted().toArray();
          spread.median()[bin] = sorted[(sorted.length - 1) / 2] / 1000.0;
          spread.worst()[bin] = sorted[sorted.length - 1] / 1000.0;
        });
    return spread;
  }
}
