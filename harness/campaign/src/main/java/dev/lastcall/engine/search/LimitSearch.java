package dev.lastcall.engine.search;

import static java.util.Objects.requireNonNull;

import dev.lastcall.engine.search.Attempt.Reading;
import dev.lastcall.engine.search.Limit.Point;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.SetupException;
import org.jspecify.annotations.Nullable;

/**
 * Doubles or halves a value until the verdict changes, then bisects. It takes for granted that a
 * harder value never helps the target.
 */
public final class LimitSearch {

  /**
   * How far to search.
   *
   * @param precision how close the pass and the failure must come, as a share of the smaller
   */
  public record Bounds(double min, double max, double precision, int runs) {
    public Bounds {
      if (!(min > 0 && min < max && precision > 0 && runs > 1)) {
        throw new SetupException(
            "A search needs --min above zero and below --max, a --precision above zero, and at"
                + " least 2 --runs.");
      }
    }
  }

  private final Axis axis;
  private final Bounds bounds;
  private final Attempt.Runs runs;
  private @Nullable Point pass;
  private @Nullable Point fail;
  private @Nullable Point unclear;
  private int done;

  private LimitSearch(Axis axis, Bounds bounds, Attempt.Runs runs) {
    this.axis = axis;
    this.bounds = bounds;
    this.runs = runs;
  }

  public static Limit find(Axis axis, Bounds bounds, Attempt.Runs runs) {
    return new LimitSearch(axis, bounds, runs).find();
  }

  private Limit find() {
    for (Double value = within(axis.start());
        value != null && done < bounds.runs();
        value = next()) {
      if (!tryValue(value)) {
        break;
      }
    }
    boolean found = pass != null && fail != null && between(pass, fail) == null;
    return new Limit(pass, fail, found ? null : unclear, found);
  }

  private boolean tryValue(double value) {
    Scenario scenario = axis.at(value);
    if (done > 0 && !Loads.allowed(scenario)) {
      return false;
    }
    Attempt attempt = run(scenario, value);
    if (attempt.reading() == Reading.UNKNOWN && done < bounds.runs()) {
      attempt = run(scenario, value);
    }
    Point point = new Point(value, attempt);
    switch (attempt.reading()) {
      case PASSES, HOLDS -> pass = point;
      case UNKNOWN -> unclear = point;
      case FAILS -> {
        fail = point;
        unclear = null;
      }
    }
    return true;
  }

  private Attempt run(Scenario scenario, double value) {
    done++;
    return runs.run(scenario, axis.show(value));
  }

  /** An unclear run is never taken for a pass: the search goes on among easier values. */
  private @Nullable Double next() {
    Point hard = unclear != null ? unclear : fail;
    if (pass != null && hard != null) {
      return between(pass, hard);
    }
    double edge = requireNonNull(pass != null ? pass : hard).value();
    double further =
        within((pass != null) == axis.largerIsHarder() ? edge * 2 : edge / 2 - axis.grain() / 4);
    return further == edge ? null : further;
  }

  private @Nullable Double between(Point one, Point other) {
    double low = Math.min(one.value(), other.value());
    double high = Math.max(one.value(), other.value());
    double middle = within((low + high) / 2);
    return high - low <= low * bounds.precision() || middle <= low || middle >= high
        ? null
        : middle;
  }

  private double within(double value) {
    double bounded = Math.max(bounds.min(), Math.min(bounds.max(), value));
    return Math.max(1, Math.rint(bounded / axis.grain())) * axis.grain();
  }
}
