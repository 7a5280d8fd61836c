package dev.lastcall.scenario;

import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A place in a scenario, by the keys and list positions that lead to it in a file. */
public record Key(List<String> steps) {
  public Key {
    steps = List.copyOf(steps);
  }

  public static Key of(String... steps) {
    return new Key(List.of(steps));
  }

  /** Where a workload's keys are: at the top if the scenario names no workloads. */
  public static Key of(Scenario scenario, Workload workload) {
    boolean unnamed =
        scenario.workloads().size() == 1 && workload.name().equals(Workload.DEFAULT_NAME);
    return unnamed ? of() : of("workloads", workload.name());
  }

  public Key then(String... more) {
    return new Key(Stream.concat(steps.stream(), Stream.of(more)).toList());
  }

  /** The item at this position, counted from 0. */
  public Key item(int index) {
    return then("[" + index + "]");
  }

  /** Throws unless the rule holds. */
  public void require(boolean rule, String problem) {
    if (!rule) {
      throw broken(problem);
    }
  }

  public RuleException broken(String problem) {
    return new RuleException(this, problem);
  }

  void requireTime(@Nullable Duration time) {
    if (time != null) {
      require(!time.isNegative(), "must not be negative.");
      require(
          time.compareTo(Limits.TIME) <= 0,
          "is over the limit of " + Limits.TIME.toHours() + " hours.");
    }
  }

  void requireLength(@Nullable Duration time) {
    requireTime(time);
    require(time == null || time.toMillis() > 0, "must be at least 1ms.");
  }

  void requireShare(double share) {
    require(share >= 0 && share <= 1, "must be from 0% to 100%, which is from 0 to 1 in Java.");
  }

  @Override
  public String toString() {
    return String.join(".", steps).replace(".[", "[");
  }
}
