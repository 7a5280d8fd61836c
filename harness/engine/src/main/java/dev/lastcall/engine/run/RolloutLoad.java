package dev.lastcall.engine.run;

import static dev.lastcall.history.Micros.micros;

import dev.lastcall.scenario.Limits;
import dev.lastcall.scenario.Phase;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.Stop;
import dev.lastcall.scenario.Workload;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** Nobody knows how long a rollout takes, so a load that ends at a steady rate can go on at it. */
final class RolloutLoad {
  /** Every task that may be sent has its place in memory from the start. */
  private static final int MOST_MORE = 500_000;

  private RolloutLoad() {}

  /** The workloads, with all that a rollout may need of them. */
  static List<Workload> of(Scenario scenario) {
    Stop stop = scenario.stop();
    double rate = scenario.workloads().stream().mapToDouble(it -> lastRate(it, scenario)).sum();
    if (stop == null || stop.rollout() == null || rate == 0) {
      return scenario.workloads();
    }
    long slowest = micros(new TimePlan(scenario).rollout().plus(scenario.settle()));
    double room = Math.min(MOST_MORE, Limits.TASKS - scenario.tasks());
    Duration more = Duration.ofMillis((long) Math.min(slowest / 1e3, room / rate * 1e3));
    return scenario.workloads().stream()
        .map(it -> longer(it, lastRate(it, scenario), more))
        .toList();
  }

  private static Workload longer(Workload workload, double rate, Duration more) {
    return rate == 0 || more.isZero()
        ? workload
        : workload.withLoad(
            Stream.concat(workload.load().stream(), Stream.of(new Phase.Rate(rate, rate, more)))
                .toList());
  }

  /** A workload that ends before the others was meant to end. */
  private static double lastRate(Workload workload, Scenario scenario) {
    Phase last = workload.load().get(workload.load().size() - 1);
    return workload.length().equals(scenario.length()) && last instanceof Phase.Rate rate
        ? rate.to()
        : 0;
  }
}
