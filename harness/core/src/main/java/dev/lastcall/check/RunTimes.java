package dev.lastcall.check;

import static dev.lastcall.history.Micros.NEVER;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.summarizingLong;

import dev.lastcall.history.Job;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.stream.Stream;

/** How long each class of work runs when nothing interrupts it. */
final class RunTimes {

  private final Evidence evidence;
  private final Map<Long, LongSummaryStatistics> whole;

  RunTimes(Evidence evidence) {
    this(evidence, evidence.probe().jobs().stream());
  }

  RunTimes(Evidence evidence, Stream<Job> jobs) {
    this.evidence = evidence;
    whole =
        jobs.filter(job -> job.ranWhole() && job.started() != NEVER && job.ended() != NEVER)
            .collect(
                groupingBy(RunTimes::kind, summarizingLong(job -> job.ended() - job.started())));
  }

  /** Whether a job that has ended ran for clearly less time than any like it. */
  boolean shorterThanUsual(Job job) {
    LongSummaryStatistics usual = whole.get(kind(job));
    return usual != null
        && job.ended() - job.started() < usual.getMin() - evidence.tolerances().timer();
  }

  /** Whether a job ran for about as long as those like it do. */
  boolean asLongAsUsual(Job job) {
    LongSummaryStatistics usual = whole.get(kind(job));
    return usual != null
        && !shorterThanUsual(job)
        && job.ended() - job.started() <= usual.getMax() + evidence.tolerances().timer();
  }

  /** Whether an interrupt broke a wait of the job's, and the job ended on that. */
  boolean endedOnWaking(Job job) {
    return job.woken() && job.ended() - job.interrupted() <= evidence.tolerances().timer();
  }

  private static long kind(Job job) {
    return (long) job.pool() << Integer.SIZE | Integer.toUnsignedLong(job.origin().code());
  }
}
