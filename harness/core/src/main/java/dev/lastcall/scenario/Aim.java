package dev.lastcall.scenario;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A stop that comes while one task is held at a step.
 *
 * @param calm whether Lastcall made the scenario from another, with {@link #calm(Scenario, String,
 *     Step)}
 * @param limit how long the hold may go on once the stop has begun, or null for the usual
 */
public record Aim(Step step, boolean calm, @Nullable Duration limit) implements Editable<Aim> {
  /** With the usual limit. */
  public Aim(Step step, boolean calm) {
    this(step, calm, null);
  }

  /** Time for a shutdown to begin, and less than the usual timeouts of a client. */
  private static final Duration LONGEST = Duration.ofMillis(400);

  private static final Duration SHORTEST = Duration.ofMillis(50);

  private static final double CALM_RATE = 5;
  private static final long CALM_TASKS = 10;

  /**
   * How long a hold may go on once the stop has begun: a small part of any window that is stated.
   */
  public static Duration limitOf(Scenario scenario) {
    Aim aim = requireNonNull(scenario.stop()).aim();
    if (aim != null && aim.limit != null) {
      return aim.limit;
    }
    Stream<Duration> drains =
        scenario.workloads().stream().flatMap(it -> Stream.ofNullable(it.expect().drain()));
    return Stream.concat(Stream.of(requireNonNull(scenario.stop()).grace()), drains)
        .map(window -> window.dividedBy(4))
        .map(part -> part.compareTo(SHORTEST) < 0 ? SHORTEST : part)
        .reduce(LONGEST, (one, other) -> one.compareTo(other) < 0 ? one : other);
  }

  /**
   * One workload of a scenario at a calm load, on one replica and with no fault, stopped at a step.
   * A backlog would keep the target alive until the hold was over, and a fault could keep every
   * task from the step.
   *
   * @param workload its name, or null for the only one
   */
  public static Scenario calm(Scenario scenario, @Nullable String workload, Step step) {
    Stop stop = scenario.stop();
    if (stop == null) {
      throw new SetupException("The scenario " + scenario.name() + " has no stop to aim.");
    }
    Workload own = choose(scenario, workload);
    long tasks = Math.max(1, Math.min(CALM_TASKS, Math.round(own.tasks())));
    double usual =
        own.load().stream()
            .mapToDouble(Phase::peakRate)
            .filter(rate -> rate > 0)
            .min()
            .orElse(CALM_RATE);
    long gap = (long) Math.ceil(1e3 / Math.min(CALM_RATE, usual));
    Phase load = new Phase.Rate(1e3 / gap, 1e3 / gap, Duration.ofMillis(tasks * gap));
    Stop aimed =
        atOnce(stop)
            .withAt(Duration.ofMillis(Math.max(0, tasks / 3 * gap - gap / 2)))
            .with(Stop::rollout, null)
            // The next life stands in for the replicas that would take over.
            .with(Stop::restart, scenario.replicated() ? Stop.Restart.ALWAYS : stop.restart())
            .with(Stop::aim, new Aim(step, true));
    return scenario
        .withTarget(scenario.target().with(Target::replicas, null))
        .withWorkloads(
            List.of(own.withLoad(List.of(load)).with(Workload::expect, calm(own.expect()))))
        .withFaults(List.of())
        .withStop(aimed);
  }

  /** The same aimed scenario, with this limit on its hold. */
  public static Scenario limited(Scenario aimed, Duration limit) {
    Stop stop = requireNonNull(aimed.stop());
    return aimed.withStop(stop.with(Stop::aim, requireNonNull(stop.aim()).with(Aim::limit, limit)));
  }

  private static Workload choose(Scenario scenario, @Nullable String name) {
    List<String> names = scenario.workloads().stream().map(Workload::name).toList();
    if (name == null && names.size() > 1) {
      throw new SetupException(
          "Put a workload before the step, as in %s/submit. The scenario has %s."
              .formatted(names.get(0), String.join(", ", names)));
    }
    if (name != null && !names.contains(name)) {
      throw new SetupException(
          "There is no workload " + Spelling.quote(name) + ". " + Spelling.advice(name, names));
    }
    return scenario.workloads().get(name == null ? 0 : names.indexOf(name));
  }

  /** A pod's stop from the moment at which its traffic has ended and its sleep is over. */
  private static Stop atOnce(Stop stop) {
    Stop.Kubernetes pod = stop.kubernetes();
    if (pod == null) {
      return stop;
    }
    pod = pod.with(Stop.Kubernetes::traffic, Duration.ZERO);
    if (!(pod.preStop() instanceof Stop.PreStop.Sleep sleep)) {
      return stop.with(Stop::kubernetes, pod);
    }
    Duration left =
        Collections.max(
            List.of(stop.grace().minus(sleep.length()), Stop.Kubernetes.LEAST_AFTER_SIGNAL));
    return stop.with(Stop::kubernetes, pod.with(Stop.Kubernetes::preStop, null))
        .with(Stop::grace, left);
  }

  /** A calm load tests no promise about pressure, and is too short to measure a share. */
  public static Expect calm(Expect expect) {
    Expect.Errors errors = expect.errors();
    Double resets = expect.resets();
    return expect
        .with(Expect::capacity, null)
        .with(
            Expect::rejections, expect.rejections() == null ? null : new Expect.Rejections(1, null))
        .with(Expect::recovery, null)
        .with(Expect::intake, null)
        .with(Expect::failed, Math.ceil(expect.failed()))
        .with(Expect::errors, new Expect.Errors(Math.ceil(errors.max()), errors.statuses()))
        .with(Expect::resets, resets == null ? null : Double.valueOf(Math.ceil(resets)));
  }
}
