package dev.lastcall.check;

import static dev.lastcall.history.Micros.NEVER;

import dev.lastcall.history.Answer;
import dev.lastcall.history.Job;
import dev.lastcall.history.Sighting;
import dev.lastcall.scenario.Words;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Says where completions were believed, with no witness to show that they followed the work. */
final class OutcomeTiming {

  private final Evidence evidence;
  private final int[] completed;

  OutcomeTiming(Evidence evidence) {
    this.evidence = evidence;
    completed = evidence.tasks(Answer.ACCEPTED).filter(evidence::completedInFirstLife).toArray();
  }

  Optional<String> unseen() {
    Stream<Optional<String>> spots =
        evidence.workload().synchronous()
            ? Stream.of(
                hurried(),
                Optional.of(
                    "a reply's status was believed, whatever its body said. Name the work itself"
                        + " in outcomes.once"))
            : Stream.of(
                thrownJobs(), hurried(), abandoned(), noWitness().or(this::unfinishedHelpers));
    if (evidence.workload().sight().once()) {
      // The second source vouches for the work, so only what it may not cover is left.
      spots = Stream.of(hurried(), abandoned(), unfinishedHelpers());
    }
    String reasons =
        Stream.concat(
                Stream.of(
                    calls(Sighting.Kind.FAILED_CALL, "although the last call to %s failed"),
                    calls(
                        Sighting.Kind.NO_CALL,
                        "although a call was left out that the trial task made: %s")),
                spots)
            .flatMap(Optional::stream)
            .collect(Collectors.joining("; "));
    return reasons.isEmpty() ? Optional.empty() : Optional.of(reasons);
  }

  private Optional<String> calls(Sighting.Kind kind, String despite) {
    List<Sighting> seen =
        Arrays.stream(completed)
            .mapToObj(task -> evidence.ledger().sightings(task, kind))
            .flatMap(each -> each.stream().limit(1))
            .toList();
    return seen.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "%s believed complete %s. If that call is the work, outcomes.once must name it"
                .formatted(
                    Words.were(seen.size(), "task"), despite.replace("%s", seen.get(0).text())));
  }

  private Optional<String> thrownJobs() {
    long threw =
        Arrays.stream(completed)
            .filter(
                task ->
                    evidence.work(task).stream()
                        .anyMatch(
                            job -> job.fate() == Job.Fate.THREW && job.interrupted() == NEVER))
            .count();
    return threw == 0
        ? Optional.empty()
        : Optional.of(
            Words.were(threw, "task")
                + " completed although a job threw, which a retry or a fallback may have made"
                + " good");
  }

  private Optional<String> hurried() {
    Pace pace = new Pace(evidence);
    long count = pace.hurried().count();
    return count == 0
        ? Optional.empty()
        : Optional.of(
            Words.were(count, "task")
                + " completed after the signal in less than the "
                + Words.time(pace.quickest())
                + " that the quickest took before it, and may have been cut short");
  }

  private Optional<String> abandoned() {
    List<Job> left = Suspect.neverStarted(evidence, Roles.Role.HELPER);
    return left.stream()
        .findFirst()
        .map(
            first ->
                "%s with no id never ran on %s. If they are the tasks' work, name it in expect.pool"
                    .formatted(
                        Words.count(
                            left.stream().filter(job -> job.pool() == first.pool()).count(), "job"),
                        PoolView.quoted(evidence.pool(first))));
  }

  private Optional<String> noWitness() {
    long witnessed = Arrays.stream(completed).filter(this::followsItsWork).count();
    return evidence.probe().gap() != null || witnessed * 2 <= completed.length
        ? Optional.of(
            "no second witness shows that an outcome is written after its task's work, so each was"
                + " believed")
        : Optional.empty();
  }

  private Optional<String> unfinishedHelpers() {
    List<Job> unfinished =
        evidence
            .jobs(Roles.Role.HELPER)
            .filter(job -> evidence.owns(job.task()))
            .filter(job -> !job.ranWhole())
            .toList();
    return unfinished.stream()
        .findFirst()
        .map(
            first ->
                "outcomes do not wait for the jobs on %s, and %s of those did not finish"
                    .formatted(
                        PoolView.quoted(evidence.pool(first)),
                        unfinished.stream().filter(job -> job.pool() == first.pool()).count()));
  }

  private boolean followsItsWork(int task) {
    List<Job> work = evidence.work(task);
    long by = evidence.ledger().finished(task) + evidence.tolerances().timer();
    return !work.isEmpty() && work.stream().allMatch(job -> job.ended() <= by);
  }
}
