package dev.lastcall.check;

import static dev.lastcall.history.Micros.NEVER;

import dev.lastcall.history.Answer;
import dev.lastcall.history.Job;
import dev.lastcall.history.Sight;
import dev.lastcall.history.Sighting;
import dev.lastcall.scenario.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Says where completions were believed, with no witness to show that they followed the work. */
final class OutcomeTiming {

  private final Evidence evidence;
  private final int[] completed;
  private final List<String> reasons = new ArrayList<>();

  OutcomeTiming(Evidence evidence) {
    this.evidence = evidence;
    completed = evidence.tasks(Answer.ACCEPTED).filter(evidence::completedInFirstLife).toArray();
    calls(Sighting.Kind.FAILED_CALL, "although the last call to %s failed");
    calls(Sighting.Kind.NO_CALL, "although a call was left out that the trial task made: %s");
    varyingCalls();
    if (evidence.workload().sight().once()) {
      // The second source vouches for the work, so only what it may not cover is left.
      hurried();
      abandoned();
      unfinishedHelpers();
    } else if (evidence.workload().synchronous()) {
      hurried();
      reasons.add(
          (evidence.workload().sight().kind() == Sight.Kind.ENDING
                  ? "a reply that ended as it should was believed"
                  : "a reply's status was believed, whatever its body said")
              + ". Name the work itself in outcomes.once");
    } else {
      thrownJobs();
      hurried();
      abandoned();
      witnesses();
    }
  }

  Optional<String> unseen() {
    return reasons.isEmpty() ? Optional.empty() : Optional.of(String.join("; ", reasons));
  }

  private void calls(Sighting.Kind kind, String despite) {
    List<Sighting> seen =
        Arrays.stream(completed)
            .mapToObj(task -> evidence.ledger().sightings(task, kind))
            .flatMap(each -> each.stream().limit(1))
            .toList();
    if (!seen.isEmpty()) {
      reasons.add(
          "%s believed complete %s. If that call is the work, outcomes.once must name it"
              .formatted(
                  Words.were(seen.size(), "task"), despite.replace("%s", seen.get(0).text())));
    }
  }

  private void varyingCalls() {
    evidence
        .sightings(Sighting.Kind.MORE_CALLS)
        .limit(evidence.signal() == NEVER ? 0 : 1)
        .forEach(
            seen ->
                reasons.add(
                    "tasks differ in how often they call "
                        + seen.text()
                        + ", so one that the stop cut short looks like a small one. Unless those"
                        + " are retries, give them one size"));
  }

  private void thrownJobs() {
    Predicate<Job> threw = job -> job.fate() == Job.Fate.THREW && job.interrupted() == NEVER;
    long count =
        Arrays.stream(completed).filter(t -> evidence.work(t).stream().anyMatch(threw)).count();
    if (count > 0) {
      reasons.add(
          Words.were(count, "task")
              + " completed although a job threw, which a retry or a fallback may have made good");
    }
  }

  private void hurried() {
    Pace pace = new Pace(evidence);
    long count = pace.hurried().count();
    if (count > 0) {
      reasons.add(
          "%s completed after the signal in less than the %s that the quickest took before it, and may have been cut short"
              .formatted(Words.were(count, "task"), Words.time(pace.quickest())));
    }
  }

  private void abandoned() {
    List<Job> left = onFirstPool(Suspect.neverStarted(evidence, Roles.Role.HELPER));
    if (!left.isEmpty()) {
      reasons.add(
          "%s with no id never ran on %s. If they are the tasks' work, name it in expect.pool"
              .formatted(
                  Words.count(left.size(), "job"), PoolView.quoted(evidence.pool(left.get(0)))));
    }
  }

  private void witnesses() {
    long witnessed = Arrays.stream(completed).filter(this::followsItsWork).count();
    if (evidence.probe().gap() != null || witnessed * 2 <= completed.length) {
      reasons.add(
          "no second witness shows that an outcome is written after its task's work, so each was"
              + " believed");
    } else {
      unfinishedHelpers();
    }
  }

  private void unfinishedHelpers() {
    Stream<Job> helpers = evidence.jobs(Roles.Role.HELPER).filter(job -> evidence.owns(job.task()));
    List<Job> unfinished = onFirstPool(helpers.filter(job -> !job.ranWhole()).toList());
    if (!unfinished.isEmpty()) {
      reasons.add(
          "outcomes do not wait for the jobs on %s, and %s of those did not finish"
              .formatted(PoolView.quoted(evidence.pool(unfinished.get(0))), unfinished.size()));
    }
  }

  private static List<Job> onFirstPool(List<Job> jobs) {
    return jobs.stream().filter(job -> job.pool() == jobs.get(0).pool()).toList();
  }

  private boolean followsItsWork(int task) {
    List<Job> work = evidence.work(task);
    long by = evidence.ledger().finished(task) + evidence.tolerances().timer();
    return !work.isEmpty() && work.stream().allMatch(job -> job.ended() <= by);
  }
}
