package dev.lastcall.engine.probe;

import static dev.lastcall.history.Micros.NEVER;

import dev.lastcall.history.Job;
import dev.lastcall.history.Pool;
import dev.lastcall.history.Schedule;
import dev.lastcall.history.Task;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Finds one JVM's work that is periodic because it schedules itself again: a job of no task that
 * leads, through a delay and any other jobs, to a job of its own class.
 */
final class JobChains {
  private static final int MAX_STEPS = 16;
  private static final String NAME = "a task that schedules itself";

  /** The jobs on the way from each run to the next, by index. */
  private static final class Chain {
    final Set<Integer> steps = new HashSet<>();
    final int first;

    /** Whether it still had a job to run, or a delay to wait out, at the signal. */
    boolean outlived;

    Chain(int first) {
      this.first = first;
    }
  }

  private final List<Job> jobs;
  private final List<Pool> pools;
  private final BitSet errorsTaken;
  private final List<Chain> chains = new ArrayList<>();
  private final Map<Integer, Chain> byStep = new HashMap<>();
  private final Map<Integer, Integer> jobsByCode = new HashMap<>();

  /**
   * Links the jobs from this index on.
   *
   * @param errorsTaken the jobs whose exception the application was handed
   */
  JobChains(EvidenceBuilder evidence, int from, BitSet errorsTaken, long signalled) {
    jobs = evidence.jobs;
    pools = evidence.pools;
    this.errorsTaken = errorsTaken;
    for (int index = from; index < jobs.size(); index++) {
      Job job = jobs.get(index);
      if (job.task() == Task.NONE) {
        jobsByCode.merge(job.origin().code(), 1, Integer::sum);
        link(index, job);
        Chain chain = byStep.get(isDelayed(job) ? job.origin().parent() : index);
        if (chain != null && job.ended() >= signalled) {
          chain.outlived = true;
        }
      }
    }
  }

  /** A chain that begins under load may be one task's retry, unless nothing else is like it. */
  Stream<Schedule> schedules(long loadBegan) {
    return chains.stream()
        .filter(
            chain ->
                jobs.get(chain.first).submitted() < loadBegan
                    || Objects.equals(jobsByCode.get(code(chain.first)), runs(chain)))
        .map(this::schedule);
  }

  private void link(int index, Job job) {
    List<Integer> way = new ArrayList<>(List.of(index));
    boolean delayed = false;
    for (Job step = job; way.size() <= MAX_STEPS && step.origin().parent() != Job.NONE; ) {
      delayed |= isDelayed(step);
      int parent = step.origin().parent();
      way.add(parent);
      step = jobs.get(parent);
      if (step.task() != Task.NONE) {
        return;
      }
      if (delayed && step.origin().code() == job.origin().code()) {
        join(way, parent);
        return;
      }
    }
  }

  private void join(List<Integer> way, int first) {
    Optional<Chain> known = way.stream().map(byStep::get).filter(Objects::nonNull).findFirst();
    Chain chain = known.orElseGet(() -> new Chain(first));
    if (known.isEmpty()) {
      chains.add(chain);
    }
    for (int step : way) {
      byStep.put(step, chain);
      chain.steps.add(step);
    }
  }

  private Schedule schedule(Chain chain) {
    int first =
        chain.steps.stream()
            .filter(step -> jobs.get(step).error() != null)
            .min(Comparator.comparingLong(step -> jobs.get(step).started()))
            .orElse(chain.first);
    Job job = jobs.get(first);
    return job.error() != null && ended(chain, job)
        ? new Schedule(
            job.pool(), NAME, runs(chain), job.ended(), job.error(), errorsTaken.get(first), NEVER)
        : new Schedule(job.pool(), NAME, runs(chain), NEVER, null, false, NEVER);
  }

  /**
   * Whether its first exception was its end. A chain that went on after one stops for reasons of
   * its own, as a retry that gives up does. So does one whose pool was shut down.
   */
  private boolean ended(Chain chain, Job thrower) {
    Stream<Job> others = steps(chain).filter(step -> !step.equals(thrower));
    return !chain.outlived
        && others.noneMatch(step -> isDelayed(step) && step.submitted() >= thrower.started())
        && steps(chain).allMatch(step -> pools.get(step.pool()).closed() > thrower.ended());
  }

  private int runs(Chain chain) {
    int code = code(chain.first);
    return (int) steps(chain).filter(step -> step.origin().code() == code).count();
  }

  private Stream<Job> steps(Chain chain) {
    return chain.steps.stream().map(jobs::get);
  }

  private int code(int job) {
    return jobs.get(job).origin().code();
  }

  private static boolean isDelayed(Job job) {
    return job.origin().trigger() == Job.Trigger.DELAYED;
  }
}
