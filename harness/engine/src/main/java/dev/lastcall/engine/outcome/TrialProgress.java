package dev.lastcall.engine.outcome;

import dev.lastcall.engine.load.TaskIds;
import dev.lastcall.scenario.State;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What the sources have shown of one workload's trial tasks.
 *
 * @param completed whether every source has shown one complete
 * @param failed how many have failed
 * @param ended how many have completed or failed
 * @param unlistedState whether one is in a state that the scenario does not list
 * @param needsAnother whether a source must see one more to learn where ids stand
 * @param said once completed, the line or row that showed it; until then, what to change
 */
public record TrialProgress(
    boolean completed,
    int failed,
    int ended,
    boolean unlistedState,
    boolean needsAnother,
    String said) {

  static TrialProgress of(int workload, TaskIds ids, Feeds outcomes, Feeds once) {
    List<Feed> feeds =
        Stream.of(outcomes, once).flatMap(each -> each.of(workload).stream()).toList();
    Optional<Feed> waiting =
        feeds.stream().filter(feed -> feed.trials.first(workload).isEmpty()).findFirst();
    String said =
        feeds.stream()
            .flatMap(feed -> feed.trials.first(workload).stream())
            .collect(Collectors.joining(" and "));
    if (waiting.isPresent()) {
      String which = once.all.contains(waiting.get()) ? "outcomes.once did not show it. " : "";
      said = which + waiting.get().explainTrial(workload);
    }
    IntPredicate failed = task -> outcomes.book.count(task, State.FAILED) > 0;
    return new TrialProgress(
        waiting.isEmpty(),
        (int) ids.trials(workload).filter(failed).count(),
        (int) ids.trials(workload).filter(outcomes.book::finished).count(),
        waiting.flatMap(feed -> feed.unlisted(ids.trial(workload, 0))).isPresent(),
        feeds.stream().anyMatch(feed -> feed.source.needsAnotherTrial()),
        said);
  }
}
