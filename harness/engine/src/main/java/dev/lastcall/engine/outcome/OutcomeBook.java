package dev.lastcall.engine.outcome;

import static java.util.Objects.requireNonNull;

import dev.lastcall.engine.load.TaskIds;
import dev.lastcall.history.Outcome;
import dev.lastcall.scenario.State;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Every outcome that has been seen so far, with when it was first seen. */
final class OutcomeBook {
  private final TaskIds ids;
  private final Map<State, int[]> counts = new EnumMap<>(State.class);
  private final List<Outcome> outcomes = new ArrayList<>();
  private final BitSet finished = new BitSet();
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
  void add(int task, State state, long seen) {
    if (requireNonNull(counts.get(state))[task]++ > (state == State.COMPLETED ? 9 : 0)) {
      return;
    }
    if (!ids.isTrial(task)) {
      outcomes.add(new Outcome(task, state, seen));
    }
    if (state != State.HANDED_BACK && !finished.get(task)) {
      finished.set(task);
      finishedByWorkload[ids.workload(task)] += ids.isTrial(task) ? 0 : 1;
    }
  }

  /** Notes whether a task that was handed back still is: a row that has gone keeps no promise. */
  void stillHandedBack(int task, boolean still) {
    withdrawn.set(task, !still);
  }

  boolean finished(int task) {
    return finished.get(task);
  }

  int finishedIn(int workload) {
    return finishedByWorkload[workload];
  }

  int size() {
    return outcomes.size();
  }

  /** The outcomes of the first so many tasks. */
  Stream<Outcome> outcomes(int tasks) {
    return outcomes.stream()
        .filter(outcome -> outcome.task() < tasks)
        .filter(outcome -> finished.get(outcome.task()) || !withdrawn.get(outcome.task()));
  }
}
