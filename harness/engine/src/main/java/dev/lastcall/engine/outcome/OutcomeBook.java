package dev.lastcall.engine.outcome;

import static java.util.Objects.requireNonNull;

import dev.lastcall.engine.clock.RunClock;
import dev.lastcall.engine.load.TaskIds;
import dev.lastcall.history.Outcome;
import dev.lastcall.scenario.State;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Every outcome that has been seen so far. Times are {@link System#nanoTime}s. */
final class OutcomeBook {

  /** Two completions are a repeat, and a few more show how it goes on. */
  private static final int COMPLETIONS_KEPT = 10;

  private final TaskIds ids;
  private final Map<State, int[]> counts = new EnumMap<>(State.class);
  private final List<Outcome> outcomes = new ArrayList<>();
  private final BitSet withdrawn = new BitSet();
  private final int[] finishedByWorkload;

  OutcomeBook(TaskIds ids, int workloads) {
    this.ids = ids;
    finishedByWorkload = new int[workloads];
    for (State state : State.values()) {
      counts.put(state, new int[ids.size()]);
    }
  }

  int count(int task, State state) {
    return requireNonNull(counts.get(state))[task];
  }

  /** Notes one more sighting. Only completions can matter more than once. */
  void add(Outcome outcome) {
    if (change(outcome, 1) <= (outcome.state() == State.COMPLETED ? COMPLETIONS_KEPT : 1)
        && !ids.isTrial(outcome.task())) {
      outcomes.add(outcome);
    }
  }

  /** Takes back some of these workloads' outcomes, and returns them. */
  List<Outcome> takeBack(Set<Integer> workloads, Predicate<Outcome> unheard) {
    Predicate<Outcome> late =
        unheard.and(outcome -> workloads.contains(ids.workload(outcome.task())));
    List<Outcome> taken = outcomes.stream().filter(late).toList();
    outcomes.removeIf(late);
    taken.forEach(outcome -> change(outcome, -1));
    return taken;
  }

  private int change(Outcome outcome, int by) {
    int task = outcome.task();
    boolean before = finished(task);
    int[] ofState = requireNonNull(counts.get(outcome.state()));
    ofState[task] += by;
    if (before != finished(task) && !ids.isTrial(task)) {
      finishedByWorkload[ids.workload(task)] += by;
    }
    return ofState[task];
  }

  /** Notes whether a task that was handed back still is: a row that has gone keeps no promise. */
  void stillHandedBack(int task, boolean still) {
    withdrawn.set(task, !still);
  }

  boolean handedBack(int task) {
    return !finished(task) && count(task, State.HANDED_BACK) > 0 && !withdrawn.get(task);
  }

  boolean finished(int task) {
    return count(task, State.COMPLETED) + count(task, State.FAILED) > 0;
  }

  int finishedIn(int workload) {
    return finishedByWorkload[workload];
  }

  int size() {
    return outcomes.size();
  }

  /** The outcomes of the first so many tasks, on the run's clock. */
  Stream<Outcome> outcomes(int tasks, RunClock clock) {
    return outcomes.stream()
        .filter(each -> each.task() < tasks)
        .filter(each -> finished(each.task()) || !withdrawn.get(each.task()))
        .map(
            each ->
                new Outcome(
                    each.task(), each.state(), clock.at(each.seen()), each.wording(), each.life()));
  }
}
