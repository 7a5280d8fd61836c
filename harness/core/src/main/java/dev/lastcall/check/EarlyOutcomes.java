package dev.lastcall.check;

import static dev.lastcall.history.Micros.NEVER;

import dev.lastcall.history.Answer;
import dev.lastcall.history.Job;
import dev.lastcall.history.Ledger;
import dev.lastcall.history.Mark;
import dev.lastcall.history.Pool;
import dev.lastcall.history.Task;
import dev.lastcall.scenario.State;
import dev.lastcall.scenario.Words;
import java.util.List;
import java.util.Optional;

/**
 * The guard against evidence that is written before the work. It would vouch for every task, done
 * or not, and shows itself where the probe saw that a "completed" task never ran or was cut short.
 */
final class EarlyOutcomes {
  /** A job may take this long to tidy up after its outcome. */
  private static final long TIDYING = 20_000;

  private EarlyOutcomes() {}

  static Optional<Result> doubt(Evidence evidence) {
    return evidence.history().probe().gap() != null
        ? Optional.empty()
        : onAcceptance(evidence).or(() -> atTheStart(evidence));
  }

  private static Optional<Result> onAcceptance(Evidence evidence) {
    int[] neverRan =
        evidence.tasks(Answer.ACCEPTED).filter(task -> completedUnrun(evidence, task)).toArray();
    if (neverRan.length == 0) {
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

  /** A cut job alone proves nothing: it may have been a moment from its end. */
  private static Optional<Result> atTheStart(Evidence evidence) {
    int[] cut = evidence.tasks(Answer.ACCEPTED).filter(t -> completedCut(evidence, t)).toArray();
    if (cut.length == 0 || !usuallyEarly(evidence)) {
      return Optional.empty();
    }
    return Optional.of(
        Result.inconclusive(
                Words.were(cut.length, "task")
                    + " counted as completed but cut short, and outcomes appear as tasks begin",
                "Point outcomes at something that is written when the work is done, not when it"
                    + " starts.")
            .detail(evidence.examples(cut)));
  }

  private static boolean completedCut(Evidence evidence, int task) {
    Ledger ledger = evidence.ledger();
    List<Job> jobs = ledger.jobs(task);
    return !jobs.isEmpty()
        && ledger.state(task) == State.COMPLETED
        && jobs.stream()
            .allMatch(
                job ->
                    job.fate() == Job.Fate.RUNNING
                        || job.fate() == Job.Fate.THREW
                        || job.interrupted() != NEVER)
        && ledger.finished(task) < evidence.history().timeOf(Mark.Kind.RESTARTED);
  }

  /**
   * Whether a quarter of the jobs had most of their time still ahead when their outcome was seen.
   * Those under a fault are left out, since a slow reply to the last write looks the same.
   */
  private static boolean usuallyEarly(Evidence evidence) {
    Ledger ledger = evidence.ledger();
    long early = 0;
    long judged = 0;
    for (Job job : evidence.history().probe().jobs()) {
      if (job.task() != Task.NONE
          && job.started() != NEVER
          && job.ended() != NEVER
          && ledger.jobs(job.task()).size() == 1
          && evidence.history().faults().stream()
              .noneMatch(fault -> fault.began() < job.ended() && job.started() < fault.ended())) {
        long seen = ledger.finished(job.task());
        judged++;
        early +=
            seen != NEVER && job.ended() - seen > Math.max(TIDYING, seen - job.started()) ? 1 : 0;
      }
    }
    return early > 0 && early * 4 >= judged;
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
