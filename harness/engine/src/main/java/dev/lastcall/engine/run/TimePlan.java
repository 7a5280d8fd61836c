package dev.lastcall.engine.run;

import dev.lastcall.engine.broker.Brokers;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.Stop;
import java.time.Duration;
import java.util.Comparator;
import java.util.function.BinaryOperator;

/** The longest that each step of a scenario should take, by the limits that the scenario sets. */
record TimePlan(Scenario scenario) {
  /** Starting may include a pull or a build, of which the scenario says nothing. */
  static final Duration STARTING = Duration.ofMinutes(5);

  /** A cold driver is only late, which the verdict shows, so this wait must not be endless. */
  static final Duration WARM_UP = Duration.ofSeconds(30);

  /** For what no key limits, such as reading outcomes or removing containers. */
  static final Duration SLACK = Duration.ofSeconds(15);

  /** A trial may wait for its task, fill a batch and wait for that to empty, each up to settle. */
  Duration preparing() {
    Duration trial = timeout().plus(scenario.settle().multipliedBy(3)).plus(reachingLanes());
    return SLACK
        .plus(scenario.target().startup().multipliedBy(scenario.replicas()))
        .plus(scenario.rollout() == null ? Duration.ZERO : STARTING)
        .plus(WARM_UP)
        .plus(SLACK.multipliedBy(2L * scenario.setup().size()))
        .plus(trial.multipliedBy(scenario.workloads().size()));
  }

  Duration loading() {
    Stop stop = scenario.stop();
    Duration stopping =
        stop == null
            ? Duration.ZERO
            : stop.grace().plus(stop.at() == null ? Duration.ZERO : stop.at());
    Duration aiming = stop == null || stop.aim() == null ? Duration.ZERO : scenario.settle();
    return SLACK.plus(aiming).plus(load()).plus(timeout()).plus(stopping).plus(rollout());
  }

  /** A rollout at its slowest, with one replica after another. */
  Duration rollout() {
    Stop stop = scenario.stop();
    return stop == null || stop.rollout() == null
        ? Duration.ZERO
        : scenario.target().startup().plus(stop.grace()).multipliedBy(scenario.replicas());
  }

  Duration settling() {
    Stop stop = scenario.stop();
    Duration anotherLife =
        stop == null ? Duration.ZERO : scenario.target().startup().plus(stop.grace());
    return SLACK.plus(Settling.limit(scenario)).plus(scenario.linger()).plus(anotherLife);
  }

  /** When the load and every fault that has a length are over. */
  Duration load() {
    return scenario.faults().stream()
        .map(fault -> fault.length() == null ? Duration.ZERO : fault.at().plus(fault.length()))
        .reduce(scenario.length(), BinaryOperator.maxBy(Comparator.naturalOrder()));
  }

  /** A consumer's trial first reaches each partition, and at last waits for a commit. */
  private Duration reachingLanes() {
    return scenario.workloads().stream().anyMatch(it -> it.submit().carrier().isBroker())
        ? scenario.settle().plus(Brokers.ACKNOWLEDGING)
        : Duration.ZERO;
  }

  private Duration timeout() {
    return scenario.workloads().stream()
        .map(workload -> workload.submit().timeout())
        .max(Comparator.naturalOrder())
        .orElseThrow();
  }
}
