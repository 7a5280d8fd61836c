package dev.lastcall.check;

import static dev.lastcall.history.Micros.NEVER;

import dev.lastcall.history.Job;
import dev.lastcall.history.StackSample;
import dev.lastcall.history.Task;
import dev.lastcall.scenario.Words;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The pool whose unfinished jobs fit a loss, where the tasks' ids did not reach it. That is an
 * inference, and is always worded as one.
 */
record Suspect(Evidence evidence, List<Job> jobs) {

  /** The pool in this life whose unfinished jobs with no id are nearest in number to the loss. */
  static Optional<Suspect> of(Evidence evidence, int lost) {
    List<Job> all = evidence.probe().jobs();
    return IntStream.range(0, all.size())
        .filter(index -> unfinished(evidence, index))
        .mapToObj(all::get)
        .collect(Collectors.groupingBy(Job::pool, TreeMap::new, Collectors.toList()))
        .values()
        .stream()
        // One job may hold a batch of tasks, but a task seldom has more than two jobs.
        .filter(jobs -> jobs.size() <= 2L * lost)
        .min(Comparator.comparingInt(jobs -> Math.abs(jobs.size() - lost)))
        .map(jobs -> new Suspect(evidence, jobs));
  }

  /** The jobs in a role that carried no task's id, and were still waiting when their pool ended. */
  static List<Job> neverStarted(Evidence evidence, Roles.Role role) {
    return evidence
        .jobs(role)
        .filter(job -> job.task() == Task.NONE && evidence.life().exit() != null)
        .filter(job -> job.fate() == Job.Fate.QUEUED || job.fate() == Job.Fate.DRAINED)
        .toList();
  }

  /** Such as: pool "x-" had 3 jobs with no id that did not finish: 3 interrupted. */
  String describe() {
    Map<String, Long> fates =
        jobs.stream()
            .collect(Collectors.groupingBy(Suspect::fate, TreeMap::new, Collectors.counting()));
    return "by inference, they were on %s, whose unfinished jobs fit the loss (%s)"
        .formatted(
            PoolView.quoted(evidence.pool(jobs.get(0))),
            fates.entrySet().stream()
                .map(each -> each.getValue() + " " + each.getKey())
                .collect(Collectors.joining(", ")));
  }

  String fix() {
    if (jobs.stream().anyMatch(job -> job.interrupted() != NEVER)) {
      return "If so, let those jobs finish before they are interrupted, or wait until they have"
          + " recorded what they held.";
    }
    return jobs.stream().allMatch(job -> job.fate() == Job.Fate.THREW)
        ? "If so, record a failure for each task that such a job held."
        : "If so, wait for that pool before exiting, and hand back what is left.";
  }

  List<StackSample> stacks() {
    return new Stacks(evidence).ofJobs(Set.copyOf(jobs)::contains);
  }

  private static boolean unfinished(Evidence evidence, int index) {
    Job job = evidence.probe().jobs().get(index);
    Roles.Role role = evidence.role(index);
    boolean periodic = job.origin().trigger() == Job.Trigger.PERIODIC;
    if (job.task() != Task.NONE
        || role == Roles.Role.TIMER
        || (role == Roles.Role.LOOP && !periodic && job.error() == null)) {
      return false;
    }
    return switch (job.fate()) {
      case RETURNED, CALLER_RAN -> job.interrupted() != NEVER;
      case CANCELLED -> false;
      default -> true;
    };
  }

  private static String fate(Job job) {
    if (job.interrupted() != NEVER) {
      return job.ended() == NEVER ? "interrupted and still running" : "interrupted";
    }
    return switch (job.fate()) {
      case QUEUED, RUNNING -> "still " + Words.of(job.fate());
      case THREW -> "threw " + String.valueOf(job.error()).split(":", 2)[0];
      case DRAINED -> "returned by shutdownNow()";
      default -> Words.of(job.fate()).replace('-', ' ');
    };
  }
}
