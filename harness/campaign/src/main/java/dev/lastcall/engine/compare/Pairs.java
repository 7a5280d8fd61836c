package dev.lastcall.engine.compare;

import dev.lastcall.report.compare.Change;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Compares a figure like with like. It depends on when the signal came, so each new run is paired
 * with an old one that was stopped at the same moment.
 */
final class Pairs {
  private final Measure measure;
  private final List<MeasuredRun> older;
  private final List<Difference> pairs = new ArrayList<>();
  private final List<MeasuredRun> unpaired = new ArrayList<>();

  Pairs(Measure measure, Series olderSide, Series newerSide) {
    this.measure = measure;
    older = olderSide.sample().filter(measure::isIn).toList();
    Map<Object, Deque<MeasuredRun>> byStop = new HashMap<>();
    older.forEach(run -> byStop.computeIfAbsent(run.moment(), none -> new ArrayDeque<>()).add(run));
    for (MeasuredRun run : newerSide.sample().filter(measure::isIn).toList()) {
      MeasuredRun twin = byStop.getOrDefault(run.moment(), new ArrayDeque<>()).poll();
      if (twin == null) {
        unpaired.add(run);
      } else {
        pairs.add(measure.between(twin, run));
      }
    }
  }

  int size() {
    return pairs.size();
  }

  Ruling rule() {
    if (pairs.isEmpty()) {
      return Ruling.notCompared(
          "No valid old and new run were stopped at the same moment, so there is nothing to pair"
              + " for "
              + measure.label
              + ".");
    }
    Change change = Difference.judge(pairs);
    if (change == Change.WORSE) {
      return Ruling.worse(observed());
    }
    return change == Change.NOT_COMPARED
        ? Ruling.notCompared(observed() + " That is too few to tell from chance. Make more runs.")
        : beyondEveryOldRun();
  }

  private String observed() {
    Difference most = pairs.stream().max(Comparator.comparingLong(Difference::by)).orElseThrow();
    long up = pairs.stream().filter(pair -> pair.by() > pair.slight()).count();
    String where =
        size() == 1 ? "" : " in %s of %s pairs of runs, in the worst".formatted(up, size());
    return "The %s rose%s from %s to %s."
        .formatted(measure.label, where, measure.words(most.older()), measure.words(most.newer()));
  }

  /** A run with no twin cannot be called worse, but one that outdoes all is not passed over. */
  private Ruling beyondEveryOldRun() {
    return unpaired.stream()
        .filter(this::outdoesAll)
        .findFirst()
        .map(
            run ->
                Ruling.notCompared(
                    "%s has more %s than the old runs, and none of them to pair with. Certify both with the same --runs and --seed."
                        .formatted(run.label(), measure.label)))
        .orElse(Ruling.NO_WORSE);
  }

  private boolean outdoesAll(MeasuredRun run) {
    // An old run that was stopped sooner never met the later tasks, and so could not reject them.
    List<MeasuredRun> rivals =
        measure == Measure.REJECTIONS
            ? List.of(Collections.max(older, Comparator.comparingInt(MeasuredRun::offered)))
            : older;
    return rivals.stream()
        .map(old -> measure.between(old, run))
        .allMatch(it -> it.by() > it.clear());
  }
}
