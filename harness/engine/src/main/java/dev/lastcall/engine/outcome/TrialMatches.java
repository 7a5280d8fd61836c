package dev.lastcall.engine.outcome;

import dev.lastcall.engine.load.TaskIds;
import dev.lastcall.history.Wording;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What one source has shown of the trial tasks, and what it has shown in their place. */
final class TrialMatches {
  private static final Pattern NO_WORD = Wording.anyOf(List.of());

  private static final int SAMPLES = 3;

  /** The same line again this soon is a second match. Later, it may be a real repeat. */
  private static final long AT_ONCE_NANOS = Duration.ofSeconds(1).toNanos();

  private final TaskIds ids;
  private final Map<Integer, List<Match>> completions = new TreeMap<>();
  private final Map<Integer, String> states = new HashMap<>();
  private final Set<String> otherIds = new LinkedHashSet<>();

  TrialMatches(TaskIds ids) {
    this.ids = ids;
  }

  void other(Match match) {
    if (otherIds.size() < SAMPLES) {
      otherIds.add(match.ids().get(match.ids().size() - 1));
    }
  }

  void state(int task, String word) {
    states.put(ids.workload(task), word);
  }

  /** Notes a trial task's n-th completion, unless it is known. */
  void completed(int task, int nth, Match match) {
    List<Match> seen = completions.computeIfAbsent(task, key -> new ArrayList<>());
    if (seen.size() < Math.min(nth, SAMPLES)) {
      seen.add(match);
    }
  }

  /** The first line or row that showed a workload's trial task complete. */
  Optional<String> first(int workload) {
    return of(workload).findFirst().map(seen -> seen.get(0).quote());
  }

  /** Two matches for one trial task, a line each, unless they may be the same work done again. */
  Optional<String> twice(int workload, boolean repeatsAllowed) {
    return of(workload)
        .filter(seen -> seen.size() > 1)
        .filter(seen -> !mayBeRepeat(seen.get(0), seen.get(1), repeatsAllowed))
        .findFirst()
        .map(seen -> "\n  | " + seen.get(0).quote() + "\n  | " + seen.get(1).quote() + "\n");
  }

  Optional<String> lastState(int workload) {
    return Optional.ofNullable(states.get(workload));
  }

  String foundInstead() {
    return otherIds.isEmpty()
        ? "No outcome was found at all. "
        : "The outcomes have other ids, such as " + String.join(", ", otherIds) + ". ";
  }

  private Stream<List<Match>> of(int workload) {
    return completions.entrySet().stream()
        .filter(each -> ids.workload(each.getKey()) == workload)
        .map(Map.Entry::getValue);
  }

  private static boolean mayBeRepeat(Match first, Match second, boolean repeatsAllowed) {
    boolean alike =
        first.line() == null
            || second.line() == null
            || first.line().wording(NO_WORD).equals(second.line().wording(NO_WORD));
    return alike && (repeatsAllowed || second.nanoTime() - first.nanoTime() >= AT_ONCE_NANOS);
  }
}
