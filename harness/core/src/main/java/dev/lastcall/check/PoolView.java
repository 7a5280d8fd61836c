package dev.lastcall.check;

import dev.lastcall.history.Job;
import dev.lastcall.history.Pool;
import dev.lastcall.history.ProbeEvidence;
import dev.lastcall.history.StackSample;
import dev.lastcall.history.Task;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The pools that ran a workload's tasks, or that {@code expect.pool} names, and their jobs. */
final class PoolView {
  private static final int STACKS_KEPT = 5;

  private final Evidence evidence;
  private final ProbeEvidence probe;
  private final @Nullable String prefix;
  private final BitSet judged = new BitSet();

  PoolView(Evidence evidence) {
    this.evidence = evidence;
    probe = evidence.history().probe();
    prefix = evidence.expect().pool();
    jobs().forEach(job -> judged.set(job.pool()));
  }

  /** Why the pools cannot be judged, if they cannot. */
  Optional<Result> blind() {
    if (probe.gap() != null) {
      return Optional.of(
          Result.inconclusive(
              "this check needs the probe, and " + probe.gap(),
              "The probe runs in a JVM of Java 17 or later. For another target, remove"
                  + " expect.drain and expect.interrupt."));
    }
    if (!judged.isEmpty()) {
      return Optional.empty();
    }
    String seen =
        probe.pools().stream().map(PoolView::quoted).distinct().collect(Collectors.joining(", "));
    return Optional.of(
        Result.inconclusive(
                prefix == null
                    ? "the probe did not see the tasks reach any pool"
                    : "no pool whose threads start with \"" + prefix + "\" was given work",
                "Set expect.pool to the thread prefix of the pool that runs the tasks.")
            .detail(seen.isEmpty() ? "it saw no pool at all" : "it saw " + seen));
  }

  IntStream indexes() {
    return judged.stream();
  }

  Pool pool(int index) {
    return probe.pools().get(index);
  }

  Stream<Job> jobs() {
    return probe.jobs().stream().filter(this::inView);
  }

  private boolean inView(Job job) {
    if (prefix == null) {
      return evidence.owns(job.task());
    }
    return named(pool(job.pool()), prefix)
        && (job.task() == Task.NONE || evidence.owns(job.task()));
  }

  /** The probe's name for a pool may stop short of a prefix typed with its trailing separator. */
  static boolean named(Pool pool, String prefix) {
    return (pool.name() + "-").startsWith(prefix);
  }

  /** The names of other workloads that used the same pools. */
  List<String> sharedWith() {
    return probe.jobs().stream()
        .filter(job -> judged.get(job.pool()) && job.task() != Task.NONE)
        .filter(job -> !evidence.owns(job.task()))
        .map(job -> evidence.task(job.task()).workload())
        .distinct()
        .map(workload -> evidence.history().plan().workloads().get(workload).name())
        .toList();
  }

  String names() {
    return indexes().mapToObj(i -> quoted(pool(i))).collect(Collectors.joining(" and "));
  }

  static String quoted(Pool pool) {
    return pool.kind() == Pool.Kind.COMMON ? "the common pool" : "pool \"" + pool.name() + "\"";
  }

  /** The last sampled stacks of the jobs that match. */
  static List<StackSample> stacks(ProbeEvidence probe, Predicate<Job> stuck) {
    return probe.stacks().stream()
        .filter(sample -> stuck.test(probe.jobs().get(sample.job())))
        .limit(STACKS_KEPT)
        .toList();
  }
}
