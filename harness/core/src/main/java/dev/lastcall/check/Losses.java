package dev.lastcall.check;

import static dev.lastcall.history.Micros.NEVER;

import dev.lastcall.history.History;
import dev.lastcall.history.Job;
import dev.lastcall.history.Mark;
import dev.lastcall.history.Task;
import dev.lastcall.verdict.Loss;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Finds the lost tasks and groups them by cause. */
final class Losses {
  private Losses() {}

  static List<Loss> of(Evidence evidence) {
    boolean progressing = progressing(evidence);
    LossCause causes = new LossCause(evidence);
    Map<LossCause.Key, List<Integer>> groups = new LinkedHashMap<>();
    evidence
        .tasks()
        .filter(evidence.ledger()::owed)
        .filter(task -> !progressing || dropped(evidence, task))
        .forEach(
            task -> groups.computeIfAbsent(causes.key(task), k -> new ArrayList<>()).add(task));
    return groups.values().stream()
        .map(causes::explain)
        .sorted(Comparator.comparingInt(loss -> -loss.tasks().size()))
        .toList();
  }

  /** Whether a living target still got work done in the second half of the wait for it. */
  static boolean progressing(Evidence evidence) {
    History history = evidence.history();
    long began = history.timeOf(Mark.Kind.SETTLING);
    boolean restarted = history.timeOf(Mark.Kind.RESTARTED) != NEVER;
    if (began == NEVER || (history.exit() != null && !restarted)) {
      return false;
    }
    long half = began + (history.timeOf(Mark.Kind.ENDED) - began) / 2;
    return history.outcomes().stream().anyMatch(outcome -> outcome.seen() > half)
        || history.probe().jobs().stream()
            .anyMatch(
                job -> job.task() != Task.NONE && job.started() > half && job.started() != NEVER);
  }

  private static boolean dropped(Evidence evidence, int task) {
    List<Job> jobs = evidence.ledger().jobs(task);
    return !jobs.isEmpty()
        && evidence.ledger().state(task) == null
        && jobs.stream()
            .allMatch(job -> job.fate() == Job.Fate.DISCARDED || job.fate() == Job.Fate.EVICTED);
  }
}
