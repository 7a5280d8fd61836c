package dev.lastcall.report.figures;

import static dev.lastcall.history.Micros.NEVER;

import dev.lastcall.check.LifePart;
import dev.lastcall.check.Roles;
import dev.lastcall.history.History;
import dev.lastcall.history.Job;
import dev.lastcall.history.Plan;
import dev.lastcall.history.Pool;
import dev.lastcall.history.ProbeEvidence;
import dev.lastcall.history.Span;
import dev.lastcall.history.Task;
import dev.lastcall.scenario.Expect;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one pool did in the run.
 *
 * @param life the index of the life that had it
 * @param jobs those offered to it, in the order in which they were submitted
 * @param ranTasks whether it ran the tasks' own work, or {@code expect.pool} names it
 * @param expect the promises of the workload that used it
 */
public record PoolUse(int life, Pool pool, List<Job> jobs, boolean ranTasks, Expect expect) {

  static Stream<PoolUse> of(LifePart part) {
    ProbeEvidence probe = part.history().firstLife().probe();
    List<Pool> pools = probe.pools();
    Map<Integer, List<Job>> jobs = probe.jobs().stream().collect(Collectors.groupingBy(Job::pool));
    Map<Integer, Integer> taskOfPool = new HashMap<>();
    for (int index = 0; index < probe.jobs().size(); index++) {
      Job job = probe.jobs().get(index);
      if (job.task() != Task.NONE && part.roles().of(0, index) == Roles.Role.WORK) {
        taskOfPool.putIfAbsent(job.pool(), job.task());
        taskOfPool.putIfAbsent(probe.runsOn(job), job.task());
      }
    }
    return IntStream.range(0, pools.size())
        .mapToObj(i -> of(part, pools.get(i), jobs.getOrDefault(i, List.of()), taskOfPool.get(i)));
  }

  private static PoolUse of(LifePart part, Pool pool, List<Job> jobs, @Nullable Integer task) {
    History history = part.history();
    List<Plan.Load> loads = history.plan().workloads();
    Optional<Expect> named =
        loads.stream()
            .map(Plan.Load::expect)
            .filter(expect -> pool.isNamed(expect.pool()))
            .findFirst();
    Optional<Expect> tagged =
        Optional.ofNullable(task)
            .map(index -> loads.get(history.tasks().get(index).workload()).expect());
    Optional<Expect> expect = named.or(() -> tagged);
    return new PoolUse(part.life(), pool, jobs, expect.isPresent(), expect.orElse(Expect.NOTHING));
  }

  public long interrupted() {
    return jobs.stream().filter(job -> job.interrupted() != NEVER).count();
  }

  /** How many jobs met each fate. */
  public Map<Job.Fate, Long> fates() {
    return jobs.stream()
        .collect(
            Collectors.groupingBy(
                Job::fate, () -> new EnumMap<>(Job.Fate.class), Collectors.counting()));
  }

  /** The jobs that the pool took in. */
  public Stream<Job> admitted() {
    return jobs.stream().filter(job -> job.fate().admitted());
  }

  /** When each job ran. Nothing runs past {@code end}. */
  public Stream<Span> runs(long end) {
    return admitted()
        .filter(job -> job.started() != NEVER)
        .map(job -> new Span(job.started(), Math.min(job.ended(), end)));
  }

  /** When each job waited, whether or not it then ran. Nothing waits past {@code end}. */
  public Stream<Span> waits(long end) {
    return admitted()
        .map(job -> new Span(job.submitted(), Math.min(job.started(), Math.min(job.ended(), end))));
  }

  /** Whether a job ran on one of the pool's threads from start to end, uninterrupted. */
  public static boolean ranWhole(Job job) {
    return job.fate().admitted()
        && job.started() != NEVER
        && job.ended() != NEVER
        && job.interrupted() == NEVER;
  }
}
