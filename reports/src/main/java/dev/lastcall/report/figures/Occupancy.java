package dev.lastcall.report.figures;

import static dev.lastcall.history.Micros.NEVER;

import dev.lastcall.history.Span;
import java.util.List;
import java.util.stream.Stream;

/** How many jobs were in some state at each moment. */
public final class Occupancy {
  private final long[] entries;
  private final long[] exits;

  private Occupancy(List<Span> spans) {
    entries = spans.stream().mapToLong(Span::from).sorted().toArray();
    exits = spans.stream().mapToLong(Span::to).sorted().toArray();
  }

  public static Occupancy of(Stream<Span> spans) {
    return new Occupancy(spans.filter(span -> span.from() < span.to()).toList());
  }

  public int peak() {
    return peak(Long.MIN_VALUE, NEVER);
  }

  /** The most at once from one time up to, but not at, another. */
  public int peak(long from, long to) {
    int entered = upTo(entries, from);
    int left = upTo(exits, from);
    int peak = entered - left;
    for (; entered < entries.length && entries[entered] < to; entered++) {
      while (exits[left] <= entries[entered]) {
        left++;
      }
      peak = Math.max(peak, entered + 1 - left);
    }
    return peak;
  }

  /** How many of the ascending times are not after this one. */
  private static int upTo(long[] times, long time) {
    int low = 0;
    int high = times.length;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (times[middle] <= time) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }
}
