package dev.lastcall.check;

import static dev.lastcall.history.Micros.NEVER;

import dev.lastcall.history.Micros;
import dev.lastcall.history.Occupancy;
import dev.lastcall.history.Span;
import java.util.List;
import java.util.stream.Stream;

/** Stretches of time that are in order and do not overlap. */
final class Spans {
  private final List<Span> spans;
  private final long[] ends;

  Spans(List<Span> spans) {
    this.spans = spans;
    ends = spans.stream().mapToLong(Span::to).toArray();
  }

  /** The time that any of some stretches cover. */
  static Spans union(Stream<Span> spans) {
    return new Spans(Occupancy.of(spans).atLeast(1));
  }

  Stream<Span> stream() {
    return spans.stream();
  }

  /** How much of the time between two moments they cover. */
  long overlap(long from, long to) {
    long total = 0;
    for (int i = Occupancy.upTo(ends, from); i < ends.length && spans.get(i).from() < to; i++) {
      total += Math.min(to, ends[i]) - Math.max(from, spans.get(i).from());
    }
    return total;
  }

  /** The start of the last span that ended before this time, or {@link Micros#NEVER}. */
  long startOfLastBefore(long time) {
    int index = Occupancy.upTo(ends, time - 1) - 1;
    return index >= 0 ? spans.get(index).from() : NEVER;
  }
}
