package dev.lastcall.check;

import dev.lastcall.history.Answer;
import dev.lastcall.history.Job;
import dev.lastcall.history.Ledger;
import dev.lastcall.history.Pool;
import dev.lastcall.scenario.State;
import dev.lastcall.scenario.Words;
import java.util.List;
import java.util.Optional;

/**
 * The guard against evidence that is written on acceptance. It would vouch for every task, done or
 * not, and shows itself where the probe saw that a "completed" task never got to run.
 */
final class EarlyOutcomes {
  private EarlyOutcomes() {}

  static Optional<Result> doubt(Evidence evidence) {
    int[] neverRan =
        evidence.tasks(Answer.ACCEPTED).filter(task -> completedUnrun(evidence, task)).toArray();
    if (neverRan.length == 0 || evidence.history().probe().gap() != null) {
      return Optional.empty();
    }
    Job job = evidence.ledger().jobs(neverRan[0]).get(0);
    return Optional.of(
        Result.inconclusive(
                "%s counted as completed, though %s never ran them"
                    .formatted(
                        Words.were(neverRan.length, "task"),
                        PoolView.quoted(evidence.ledger().pool(job))),
                "Point outcomes at something that is written when the work is done, not when it is"
                    + " accepted.")
            .detail(evidence.examples(neverRan)));
  }

  private static boolean completedUnrun(Evidence evidence, int task) {
    Ledger ledger = evidence.ledger();
    List<Job> jobs = ledger.jobs(task);
    return !jobs.isEmpty()
        && ledger.state(task) == State.COMPLETED
        && jobs.stream().allMatch(job -> waitedBeyond(evidence, job, ledger.finished(task)));
  }

  /** Work taken out of a pool may be done elsewhere, and a delayed job may be only a timeout. */
  private static boolean waitedBeyond(Evidence evidence, Job job, long completed) {
    return evidence.ledger().pool(job).kind() != Pool.Kind.SCHEDULED
        && switch (job.fate()) {
          case QUEUED, DRAINED, EVICTED -> completed < Math.min(job.ended(), evidence.end());
          case DISCARDED, DROPPED_AFTER_SHUTDOWN -> completed < evidence.end();
          default -> false;
        };
  }
}
