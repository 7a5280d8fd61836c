package dev.lastcall.engine.outcome;

import static java.util.Objects.requireNonNull;

import dev.lastcall.engine.load.TaskIds;
import dev.lastcall.history.Task;
import dev.lastcall.scenario.Outcomes;
import dev.lastcall.scenario.State;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Turns the rows of one source into outcomes of the workloads that share it. */
final class Feed {
  private static final int SAMPLES = 3;
  private static final int STRAYS_KEPT = 1_000_000;

  private final Source source;
  private final Map<String, State> states;
  private final Set<Integer> workloads;
  private final TaskIds ids;
  private final OutcomeBook book;
  private final boolean serverAssigns;
  private final Map<State, int[]> read = new EnumMap<>(State.class);
  private final Set<String> otherIds = new LinkedHashSet<>();
  private final Map<Integer, String> trialStates = new HashMap<>();

  /** Rows under ids that no reply has given, so far: the outcome can come before the reply. */
  private List<Outcomes.Row> unclaimed = new ArrayList<>();

  private Set<String> thereBeforeLoad = Set.of();

  Feed(
      Source source,
      Map<String, State> states,
      Set<Integer> workloads,
      Sources sources,
      OutcomeBook book) {
    this.source = source;
    this.states = states;
    this.workloads = workloads;
    this.book = book;
    ids = sources.ids();
    serverAssigns = workloads.stream().anyMatch(ids::serverAssigns);
    for (State state : State.values()) {
      read.put(state, new int[ids.size()]);
    }
  }

  Source source() {
    return source;
  }

  boolean serves(int workload) {
    return workloads.contains(workload);
  }

  /** Reads the source, and tells whether the reading was complete. */
  boolean read(Reading reading) throws InterruptedException {
    List<Outcomes.Row> earlier = unclaimed;
    unclaimed = new ArrayList<>();
    if (source.cumulative()) {
      read.values().forEach(counts -> Arrays.fill(counts, 0));
    } else {
      earlier.forEach(this::take);
    }
    return source.read(reading, this::take);
  }

  /** Books what the last reading showed beyond what is known. */
  void book(long seen) {
    read.forEach(
        (state, counts) -> {
          for (int task = 0; task < counts.length; task++) {
            if (serves(task, counts[task], state)) {
              for (int known = book.count(task, state); known < counts[task]; known++) {
                book.add(task, state, seen);
              }
              if (state == State.HANDED_BACK) {
                book.stillHandedBack(task, counts[task] > 0);
              }
            }
          }
        });
  }

  private boolean serves(int task, int count, State state) {
    return count > 0
        || (state == State.HANDED_BACK
            && book.count(task, state) > 0
            && serves(ids.workload(task)));
  }

  private void take(Outcomes.Row row) {
    int task = Task.NONE;
    for (int workload : workloads) {
      task = Math.max(task, ids.find(row.id(), workload));
    }
    State state = row.state() == null ? State.COMPLETED : states.get(row.state());
    if (task == Task.NONE) {
      if (otherIds.size() < SAMPLES) {
        otherIds.add(row.id());
      }
      if (serverAssigns && state != null && unclaimed.size() < STRAYS_KEPT) {
        unclaimed.add(row);
      }
    } else if (state != null) {
      requireNonNull(read.get(state))[task]++;
    }
    if (task != Task.NONE && ids.isTrial(task) && row.state() != null) {
      trialStates.put(ids.workload(task), row.state());
    }
  }

  void loadBegins() {
    thereBeforeLoad = unclaimed.stream().map(Outcomes.Row::id).collect(Collectors.toSet());
  }

  /** How many completions have an id that no reply gave. A call's words are only guesses at ids. */
  long strays() {
    return source instanceof CallsSource
        ? 0
        : unclaimed.stream()
            .filter(row -> row.state() == null || states.get(row.state()) == State.COMPLETED)
            .map(Outcomes.Row::id)
            .filter(id -> !thereBeforeLoad.contains(id))
            .filter(id -> !claimedElsewhere(id))
            .distinct()
            .count();
  }

  private boolean claimedElsewhere(String id) {
    return IntStream.range(0, ids.size() - ids.trial(0))
        .anyMatch(w -> ids.find(id, w) != Task.NONE);
  }

  /** What was found in place of a trial task's completion, and what to change. */
  String explainTrial(int workload) {
    String word = trialStates.get(workload);
    if (word != null) {
      return states.containsKey(word)
          ? "Its state is \""
              + word
              + "\", which outcomes.states does not count as completed. See the target's log."
          : "Its state is \""
              + word
              + "\", which outcomes.states does not list. If that means done, list it under"
              + " `completed`.";
    }
    return (otherIds.isEmpty()
            ? "No outcome was found at all. "
            : "The outcomes have other ids, such as " + String.join(", ", otherIds) + ". ")
        + source.advice();
  }
}
