package dev.lastcall.recordings;

import java.util.stream.DoubleStream;

/**
 * What a part of a query yields.
 *
 * @param scale its value over the same amount in requests a second, seconds or a fraction; for a
 *     number, the number
 * @param scaled whether the query multiplied or divided it by a number
 */
record QueryUnit(Kind kind, double scale, boolean scaled) {
  static final QueryUnit UNKNOWN = of(Kind.UNKNOWN, 1);

  enum Kind {
    NUMBER,
    /** A metric whose name gives no unit. */
    METRIC,
    RATE,
    /** The requests in each of the graph's steps. */
    STEP_COUNT,
    LATENCY,
    /** A histogram's sum of latencies, or its rate. */
    TIME_SPENT,
    /** A histogram's buckets, which have the unit of its latencies. */
    BUCKETS,
    SHARE,
    UNKNOWN
  }

  static QueryUnit of(Kind kind, double scale) {
    return new QueryUnit(kind, scale, false);
  }

  /** A metric, by the conventions for its name. */
  static QueryUnit metric(String name) {
    if (name.endsWith("_count")) {
      return of(Kind.METRIC, 1);
    }
    UnitHint rate = SeriesName.inWords(name, Measure.REQUESTS);
    Unit time = SeriesName.unit(name, Measure.LATENCY);
    Unit share = SeriesName.unit(name, Measure.SHARE);
    if (time != null) {
      Kind kind =
          name.endsWith("_bucket")
              ? Kind.BUCKETS
              : name.matches(".*_(sum|total)") ? Kind.TIME_SPENT : Kind.LATENCY;
      return of(kind, 1 / time.factor());
    }
    if (share != null) {
      return of(Kind.SHARE, 1 / share.factor());
    }
    if (rate instanceof UnitHint.In in && !name.endsWith("_total")) {
      return of(Kind.RATE, 1 / in.unit().factor());
    }
    return rate instanceof UnitHint.Unclear || name.endsWith("_sum") ? UNKNOWN : of(Kind.METRIC, 1);
  }

  /** Its growth in so many seconds. */
  QueryUnit growth(double seconds) {
    return switch (kind) {
      case METRIC -> new QueryUnit(Kind.RATE, scale * seconds, scaled);
      case TIME_SPENT -> new QueryUnit(kind, scale * seconds, scaled);
      // A quantile is the same over any window. A native histogram has no suffix.
      case BUCKETS, LATENCY -> new QueryUnit(Kind.BUCKETS, scale, scaled);
      default -> UNKNOWN;
    };
  }

  QueryUnit times(QueryUnit other) {
    if (other.kind == Kind.NUMBER) {
      return new QueryUnit(kind, scale * other.scale, true);
    }
    return kind == Kind.NUMBER ? other.times(this) : UNKNOWN;
  }

  QueryUnit over(QueryUnit other) {
    if (other.kind == Kind.NUMBER) {
      return new QueryUnit(kind, scale / other.scale, true);
    }
    if (other.kind != Kind.RATE || (kind != Kind.RATE && kind != Kind.TIME_SPENT)) {
      return UNKNOWN;
    }
    return new QueryUnit(kind == Kind.RATE ? Kind.SHARE : Kind.LATENCY, scale / other.scale, true);
  }

  /** A sum, a difference or a choice between the two. */
  QueryUnit beside(QueryUnit other) {
    if (other.kind == Kind.NUMBER && other.scale == 0) {
      return this;
    }
    boolean restOfShare = kind == Kind.NUMBER && other.kind == Kind.SHARE;
    boolean alike = (kind == other.kind && kind != Kind.NUMBER) || restOfShare;
    return alike && near(other.scale) ? other : UNKNOWN;
  }

  /** Whether it is scaled to a unit. Any other factor may be a correction, as for sampling. */
  boolean inUsualUnit() {
    DoubleStream usual =
        switch (kind) {
          case RATE -> DoubleStream.of(1, 60, 3600, 86_400, 1e-3, 1e-6);
          case LATENCY -> DoubleStream.of(1, 1e3, 1e6, 1e9);
          case SHARE -> DoubleStream.of(1, 100);
          default -> DoubleStream.of(1);
        };
    return !scaled || usual.anyMatch(this::near);
  }

  private boolean near(double other) {
    return Math.abs(scale / other - 1) < 1e-9;
  }
}
