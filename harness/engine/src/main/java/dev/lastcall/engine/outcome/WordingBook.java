package dev.lastcall.engine.outcome;

import dev.lastcall.history.Wording;
import dev.lastcall.scenario.Workload;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** The ways in which each workload's completions are worded in the log. */
final class WordingBook {

  /** More than this many is free text, in which no wording is the usual one. */
  private static final int MOST = 8;

  private final List<Wording> wordings = new ArrayList<>();
  private final Map<Integer, Map<String, Integer>> known = new HashMap<>();

  private final List<Pattern> ignoredWords;

  WordingBook(List<Workload> workloads) {
    ignoredWords =
        workloads.stream().map(it -> Wording.anyOf(it.outcomes().ignoreWords())).toList();
  }

  /** The index of a line's wording, or {@link Wording#NONE}. */
  int indexOf(Match.Line line, int workload, boolean trial) {
    Map<String, Integer> own = known.computeIfAbsent(workload, key -> new HashMap<>());
    if (own.size() > MOST) {
      return Wording.NONE;
    }
    Pattern ignored = ignoredWords.get(workload);
    return own.computeIfAbsent(
        line.wording(ignored),
        key -> {
          wordings.add(new Wording(workload, line.text(), line.wordsBefore(ignored).size(), trial));
          return wordings.size() - 1;
        });
  }

  List<Wording> all() {
    return List.copyOf(wordings);
  }
}
