package dev.lastcall.engine.compare;

import static java.util.stream.Collectors.joining;

import dev.lastcall.history.Build;
import dev.lastcall.history.History;
import dev.lastcall.history.Plan;
import dev.lastcall.history.Provenance;
import dev.lastcall.report.figures.Figures;
import dev.lastcall.report.figures.Tested;
import dev.lastcall.scenario.Expect;
import dev.lastcall.scenario.Records;
import dev.lastcall.scenario.Stop;
import dev.lastcall.scenario.Words;
import java.lang.reflect.RecordComponent;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What a run put its target through. A scenario's hash cannot tell whether two agree, since it also
 * changes with the artifact's name and with a setting, which are what one wants to compare.
 */
final class Conditions {
  final Provenance provenance;
  final Plan plan;
  final Plan.Description words;
  final Build build;

  private final List<String> faults;

  /** When each task was due, and in which workload. */
  private final long[] schedule;

  Conditions(Figures run) {
    History history = run.history();
    provenance = history.provenance();
    plan = history.plan();
    words = Objects.requireNonNullElseGet(plan.description(), () -> Tested.of(run));
    build = Objects.requireNonNullElse(provenance.build(), Build.UNRECORDED);
    faults =
        history.faults().stream()
            .map(it -> it.target() + " " + it.effect() + " " + it.planned())
            .toList();
    int workloads = plan.workloads().size();
    schedule =
        history.tasks().stream().mapToLong(it -> it.due() * workloads + it.workload()).toArray();
  }

  /** A stop without what has no bearing on how the target exits. */
  static Optional<Plan.Ending> essence(Plan.@Nullable Ending stop) {
    return Optional.ofNullable(stop)
        .map(it -> it.with(Plan.Ending::restart, Stop.Restart.ALWAYS))
        .map(it -> it.with(Plan.Ending::leftOut, List.of()));
  }

  /** How the new load, faults and stop differ from these. The moment of the stop may. */
  List<String> differences(Conditions newer) {
    List<String> found = new ArrayList<>();
    // Another version may find other words for the same thing.
    boolean sameVoice =
        plan.description() != null
            && newer.plan.description() != null
            && provenance.version().equals(newer.provenance.version());
    if (!sameLoad(newer) || (sameVoice && !words.load().equals(newer.words.load()))) {
      found.add(quote("The load differs.", Plan.Description::load, newer));
    }
    if (!faults.equals(newer.faults)
        || (sameVoice && !words.faults().equals(newer.words.faults()))) {
      found.add(quote("The faults differ.", Plan.Description::faults, newer));
    }
    // The words tell what the plan does not, such as a hook, but they also hold the moment.
    boolean atOnce = essence(plan.stop()).equals(essence(newer.plan.stop()));
    if (!untimedStop().equals(newer.untimedStop())
        || (sameVoice && atOnce && !words.stop().equals(newer.words.stop()))
        || !replicas().equals(newer.replicas())) {
      found.add(quote("The stop or the replicas differ.", it -> List.of(it.stop()), newer));
    }
    return found;
  }

  /** The keys of {@code expect} that differ. */
  List<String> otherPromises(Conditions newer) {
    List<Plan.Load> loads = newer.plan.workloads();
    return Records.components(Expect.class).stream()
        .map(RecordComponent::getName)
        .filter(
            key ->
                IntStream.range(0, Math.min(loads.size(), plan.workloads().size()))
                    .anyMatch(
                        w ->
                            !Objects.equals(
                                Records.get(plan.workloads().get(w).expect(), key),
                                Records.get(loads.get(w).expect(), key))))
        .map(key -> "expect." + key)
        .toList();
  }

  /** Whether the other differs in no more than the moment of its stop. */
  boolean isRepeatedBy(Conditions other) {
    return provenance.runtime().equals(other.provenance.runtime())
        && build.settings().equals(other.build.settings())
        && differences(other).isEmpty()
        && otherPromises(other).isEmpty();
  }

  boolean sameBuildAndScenario(Conditions other) {
    return provenance.digest().equals(other.provenance.digest())
        && provenance.scenarioHash().equals(other.provenance.scenarioHash());
  }

  String quote(String what, Function<Plan.Description, List<String>> part, Conditions newer) {
    String before = String.join(" ", part.apply(words));
    String now = String.join(" ", part.apply(newer.words));
    return before.equals(now) ? what : what + " Old: " + before + " New: " + now;
  }

  private boolean sameLoad(Conditions other) {
    // Traffic to a pod ends with its termination, and a rollout's goes on for as long as it takes.
    Plan.Ending stop = plan.stop();
    boolean openEnded = plan.replicas() != null || (stop != null && stop.traffic() != null);
    int common = Math.min(schedule.length, other.schedule.length);
    return shape().equals(other.shape())
        && (openEnded || schedule.length == other.schedule.length)
        && Arrays.equals(schedule, 0, common, other.schedule, 0, common);
  }

  private String shape() {
    return plan.workloads().stream()
        .map(load -> load.name() + " " + Words.of(load.carrier()) + " " + load.floodEnd())
        .collect(joining(", ", plan.length() + ": ", ""));
  }

  private Optional<Plan.Ending> untimedStop() {
    return essence(plan.stop()).map(it -> it.with(Plan.Ending::at, Duration.ZERO));
  }

  private List<Integer> replicas() {
    Plan.Replicas replicas = plan.replicas();
    Plan.Rollout rollout = plan.rollout();
    int count = replicas == null ? 1 : replicas.count();
    return rollout == null
        ? List.of(count)
        : List.of(count, rollout.surge(), rollout.unavailable());
  }
}
