package dev.lastcall.engine.outcome;

import static java.util.Objects.requireNonNull;

import dev.lastcall.engine.clock.RunClock;
import dev.lastcall.engine.load.TaskIds;
import dev.lastcall.history.Outcome;
import dev.lastcall.history.Sighting;
import dev.lastcall.history.Task;
import dev.lastcall.history.Wording;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.State;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns what one source holds into outcomes of the workloads that share it. */
final class Feed {

  private static final int STRAYS_KEPT = 1_000_000;
  private static final int GONE_KEPT = 10_000;

  final Source source;
  final Set<Integer> workloads;
  final TrialMatches trials;
  private final Function<String, @Nullable State> meaning;
  private final TaskIds ids;
  private final OutcomeBook book;
  private final @Nullable WordingBook wordings;
  private final boolean serverAssigns;
  private final boolean cumulative;

  /** How often the present reading of a cumulative source has shown each task in each state. */
  private final Map<State, int[]> read = new EnumMap<>(State.class);

  private final Map<Integer, String> unlisted = new HashMap<>();

  /** Since when each completion that is no longer in the source has been missing. */
  private final Map<Integer, Long> gone = new TreeMap<>();

  /** Matches under ids that no reply has given, so far: the outcome can come before the reply. */
  private List<Match> unclaimed = new ArrayList<>();

  private Set<List<String>> thereBeforeLoad = Set.of();
  private Set<List<String>> endedBeforeLoad = Set.of();
  private boolean rewritten;

  /**
   * Reads a source into a book.
   *
   * @param meaning what each of the target's words means
   * @param wordings null if the source's lines are not to be compared
   */
  Feed(
      Source source,
      Function<String, @Nullable State> meaning,
      Set<Integer> workloads,
      TaskIds ids,
      OutcomeBook book,
      @Nullable WordingBook wordings) {
    this.source = source;
    this.meaning = meaning;
    this.workloads = workloads;
    this.ids = ids;
    this.book = book;
    this.wordings = wordings;
    cumulative = source.cumulative();
    serverAssigns = workloads.stream().anyMatch(ids::serverAssigns);
    trials = new TrialMatches(ids);
    for (State state : State.values()) {
      read.put(state, new int[cumulative ? ids.size() : 0]);
    }
  }

  /** Whether a row has gone or changed, as it does where each task has one row. */
  boolean rewritten() {
    return rewritten;
  }

  /** Reads the source, and tells whether the reading was complete. */
  boolean read(Reading reading) throws InterruptedException {
    List<Match> earlier = unclaimed;
    unclaimed = new ArrayList<>();
    if (cumulative) {
      read.values().forEach(counts -> Arrays.fill(counts, 0));
      unlisted.clear();
    } else {
      earlier.forEach(this::take);
    }
    return source.read(reading, this::take);
  }

  /** Books what the last reading of a cumulative source showed beyond what is known. */
  void book(long nanoTime) {
    read.forEach(
        (state, counts) -> {
          for (int task = 0; task < counts.length; task++) {
            int known = book.count(task, state);
            if (counts[task] > 0 || (known > 0 && workloads.contains(ids.workload(task)))) {
              rewritten |= counts[task] < known;
              for (; known < counts[task]; known++) {
                book.add(new Outcome(task, state, nanoTime));
              }
              if (state == State.HANDED_BACK) {
                book.stillHandedBack(task, counts[task] > 0);
              } else if (state == State.COMPLETED && counts[task] > 0) {
                gone.remove(task);
              } else if (state == State.COMPLETED && gone.size() < GONE_KEPT) {
                gone.putIfAbsent(task, nanoTime);
              }
            }
          }
        });
  }

  private void take(Match match) {
    int task = taskOf(match);
    String word = match.state();
    State state = word == null ? State.COMPLETED : meaning.apply(word);
    if (task == Task.NONE) {
      trials.other(match);
      if (serverAssigns && state != null && unclaimed.size() < STRAYS_KEPT) {
        unclaimed.add(match);
      }
      return;
    }
    if (state != null
        && state != State.HANDED_BACK
        && !ids.isTrial(task)
        && endedBeforeLoad.contains(match.ids())) {
      throw new SetupException(
          "The server gave a task the id %s, which already had an outcome before the load, so its loss could not be seen. Give seed rows ids that the server will not use, or narrow outcomes to leave them out."
              .formatted(match.ids().get(0)));
    }
    if (word != null && ids.isTrial(task)) {
      trials.state(task, word);
    }
    if (state == null) {
      unlisted.put(task, requireNonNull(word));
      return;
    }
    unlisted.remove(task);
    int nth = cumulative ? ++requireNonNull(read.get(state))[task] : bookAtOnce(task, state, match);
    if (state == State.COMPLETED && ids.isTrial(task)) {
      trials.completed(task, nth, match);
    }
  }

  private int bookAtOnce(int task, State state, Match match) {
    Match.Line line = match.line();
    int wording =
        wordings == null || line == null || state != State.COMPLETED
            ? Wording.NONE
            : wordings.indexOf(line, ids.workload(task), ids.isTrial(task));
    book.add(new Outcome(task, state, match.nanoTime(), wording, match.life()));
    return book.count(task, state);
  }

  private int taskOf(Match match) {
    for (String id : match.ids()) {
      for (int workload : workloads) {
        int task = ids.find(id, workload);
        if (task != Task.NONE) {
          return task;
        }
      }
    }
    return Task.NONE;
  }

  /** The task's last state, if {@code outcomes.states} does not list it. */
  Optional<String> unlisted(int task) {
    return Optional.ofNullable(unlisted.get(task));
  }

  Stream<Sighting> gone(RunClock clock) {
    return gone.entrySet().stream()
        .map(row -> new Sighting(row.getKey(), Sighting.Kind.GONE, clock.at(row.getValue()), ""));
  }

  void loadBegins() {
    thereBeforeLoad = unclaimed.stream().map(Match::ids).collect(Collectors.toSet());
    endedBeforeLoad =
        unclaimed.stream()
            .filter(
                match -> match.state() == null || meaning.apply(match.state()) != State.HANDED_BACK)
            .map(Match::ids)
            .collect(Collectors.toSet());
  }

  /**
   * How many completions have an id that no reply gave, and that has the form of those that did.
   */
  long strays() {
    return unclaimed.stream()
        .filter(match -> match.state() == null || meaning.apply(match.state()) == State.COMPLETED)
        .map(Match::ids)
        .filter(readings -> !thereBeforeLoad.contains(readings))
        .filter(readings -> readings.stream().noneMatch(ids::assigned))
        .filter(readings -> readings.stream().anyMatch(ids::couldBeAssigned))
        .distinct()
        .count();
  }

  /** What was found in place of a trial task's completion, and what to change. */
  String explainTrial(int workload) {
    String word = trials.lastState(workload).orElse(null);
    if (word == null) {
      return trials.foundInstead() + source.advice();
    }
    String problem =
        meaning.apply(word) != null
            ? "does not count as completed. See the target's log."
            : "does not list. List it under `completed` only if it means that the work succeeded."
                + " If it means a failure, list it under `failed`, and see the log for why; a"
                + " stub with no mappings answers an empty 200.";
    return "Its state is \"" + word + "\", which outcomes.states " + problem;
  }
}
