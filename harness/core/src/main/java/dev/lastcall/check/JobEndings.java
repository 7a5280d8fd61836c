package dev.lastcall.check;

import static dev.lastcall.history.Micros.NEVER;

import dev.lastcall.history.Job;
import dev.lastcall.history.Sight;
import dev.lastcall.history.Sighting;
import dev.lastcall.history.Tolerances;
import dev.lastcall.scenario.State;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Tells whether the way in which a job ended contradicts its task's outcome. */
final class JobEndings {

  private final Evidence evidence;
  private final Tolerances tolerances;
  private final RunTimes runTimes;
  private final RunTimes routine;
  private final boolean prompt;
  private final Set<Job> hurried;

  JobEndings(Evidence evidence) {
    this.evidence = evidence;
    tolerances = evidence.tolerances();
    runTimes = new RunTimes(evidence);
    routine =
        new RunTimes(
            evidence,
            evidence
                .tasks(State.COMPLETED)
                .mapToObj(evidence::work)
                .filter(work -> work.stream().allMatch(job -> job.fate() == Job.Fate.RETURNED))
                .flatMap(List::stream));
    prompt = outcomesFollowAtOnce();
    RunTimes before =
        new RunTimes(
            evidence,
            evidence.jobs(Roles.Role.WORK).filter(job -> job.ended() < evidence.signal()));
    hurried =
        evidence
            .jobs(Roles.Role.WORK)
            .filter(job -> job.started() < evidence.signal() && job.ended() >= evidence.signal())
            .filter(
                job -> job.ranWhole() && job.ended() <= evidence.delivered() + tolerances.late())
            .filter(before::shorterThanUsual)
            .collect(Collectors.toSet());
  }

  /**
   * Whether a job was one of several that a stop flag seems to have ended, with no source that
   * shows the work itself. One alone may be quick by chance.
   */
  boolean endedOnTheSignal(Job job) {
    Sight sight = evidence.workload().sight();
    return hurried.size() > 1
        && hurried.contains(job)
        && !sight.once()
        && sight.kind() != Sight.Kind.CALLS;
  }

  /**
   * Where outcomes follow their jobs at once, a much later one is that of an attempt with no id.
   */
  boolean doneAgain(Job job, int task) {
    return prompt && writtenLongAfter(job, task);
  }

  /** Whether a job that began once this one had thrown was seen by {@code once} to do the work. */
  boolean fellBack(Job thrown, int task) {
    long margin = tolerances.handover();
    List<Sighting> rows = evidence.ledger().sightings(task, Sighting.Kind.ONCE);
    return thrown.fate() == Job.Fate.THREW
        && evidence.work(task).stream()
            .filter(job -> job.ranWhole() && job.started() >= thrown.ended() - margin)
            .anyMatch(
                job ->
                    rows.stream()
                        .anyMatch(row -> row.at() > job.started() && row.at() <= job.ended()));
  }

  private boolean writtenLongAfter(Job job, int task) {
    return job.ended() != NEVER
        && evidence.times().written(task).atLeast() > job.ended() + tolerances.timer();
  }

  private boolean outcomesFollowAtOnce() {
    return evidence
            .tasks(State.COMPLETED)
            .mapToObj(evidence::work)
            .filter(work -> !work.isEmpty() && work.stream().allMatch(Job::ranWhole))
            .mapToInt(
                work -> work.stream().allMatch(job -> writtenLongAfter(job, job.task())) ? -1 : 1)
            .sum()
        > 0;
  }

  /**
   * Whether a job like the doubtful one ended whole with the outcome, as the winner of a race does.
   */
  boolean standsIn(Job twin, Job doubtful, int task) {
    Bounds written = evidence.times().written(task);
    return !twin.equals(doubtful)
        && twin.pool() == doubtful.pool()
        && twin.ranWhole()
        && twin.ended() >= written.atLeast() - tolerances.timer()
        && twin.ended() <= written.atMost() + tolerances.timer()
        && (doubtful.started() == NEVER ? doubtful.ended() : doubtful.interrupted())
            < evidence.pool(doubtful).closed();
  }

  /** Work that is taken out of a pool may be done elsewhere, but not before it is taken out. */
  boolean neverRan(Job job, long seen) {
    return switch (job.fate()) {
      case QUEUED, DRAINED, EVICTED, CANCELLED ->
          seen + tolerances.handover() < Math.min(job.ended(), evidence.end());
      case DISCARDED, DROPPED_AFTER_SHUTDOWN -> true;
      default -> false;
    };
  }

  /** An interrupt or an exit alone proves nothing: the job may have been a moment from its end. */
  boolean cutShort(Job job, long seen) {
    if (job.interrupted() != NEVER
        && job.ended() != NEVER
        && (runTimes.shorterThanUsual(job) || runTimes.endedOnWaking(job))) {
      return true;
    }
    long cut =
        job.ended() == NEVER ? Math.min(job.interrupted(), evidence.end()) : job.interrupted();
    // The reply to a job's last write is slow if a fault is on the dependency that takes it.
    String store = evidence.workload().sight().dependency();
    boolean slowReply =
        evidence.history().faults().stream()
            .anyMatch(fault -> fault.target().equals(store) && fault.on(job.started(), cut));
    return cut != NEVER
        && job.started() != NEVER
        && !slowReply
        && evidence.pauses().between(seen, cut).atMost() > tolerances.timer();
  }

  /** The last job to end, unless one threw and nothing was done about that. */
  Job deciding(List<Job> work) {
    Job last = Collections.max(work, Comparator.comparingLong(Job::ended));
    return last.fate() != Job.Fate.RETURNED
        ? last
        : work.stream()
            .filter(job -> job.fate() == Job.Fate.THREW)
            .filter(thrown -> work.stream().noneMatch(other -> makesGood(other, thrown)))
            .findFirst()
            .orElse(last);
  }

  /**
   * A job that waited for the thrown one, or tries again, may make it good. A next stage that only
   * does what it does for every task, such as writing the outcome, does not.
   */
  private boolean makesGood(Job other, Job thrown) {
    if (other.fate() != Job.Fate.RETURNED) {
      return false;
    }
    if (other.submitted() < thrown.started()) {
      return other.ended() >= thrown.ended();
    }
    return other.origin().code() == thrown.origin().code() || !routine.asLongAsUsual(other);
  }
}
