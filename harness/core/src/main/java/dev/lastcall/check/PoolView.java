package dev.lastcall.check;

import static dev.lastcall.history.Micros.NEVER;

import dev.lastcall.history.Answer;
import dev.lastcall.history.Job;
import dev.lastcall.history.Pool;
import dev.lastcall.history.ProbeEvidence;
import dev.lastcall.history.Task;
import dev.lastcall.scenario.State;
import dev.lastcall.scenario.Words;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The pools that ran a workload's tasks, or that {@code expect.pool} names, and their jobs. */
final class PoolView {

  private final Evidence evidence;
  private final ProbeEvidence probe;
  private final @Nullable String prefix;
  private final BitSet judged = new BitSet();
  private final BitSet inView = new BitSet();

  PoolView(Evidence evidence) {
    this.evidence = evidence;
    probe = evidence.probe();
    prefix = evidence.expect().pool();
    for (int index = 0; index < probe.jobs().size(); index++) {
      Job job = probe.jobs().get(index);
      boolean ours = evidence.owns(job.task()) || job.task() == Task.NONE;
      boolean work = ours && evidence.role(index) == Roles.Role.WORK;
      boolean chosen =
          prefix == null
              ? work && (job.task() != Task.NONE || evidence.restarted())
              : ours && pool(probe.runsOn(job)).isNamed(prefix);
      if (chosen) {
        judged.set(probe.runsOn(job));
        // A pool that is named is judged by all that the tasks gave it, whether or not they wait
        // for that.
        boolean helper = job.task() != Task.NONE && evidence.role(index) == Roles.Role.HELPER;
        inView.set(index, work || (prefix != null && helper));
      }
    }
    // An item that no thread took says nothing of a queue whose other items ran on an executor.
    work().filter(job -> probe.runsOn(job) != job.pool()).forEach(job -> judged.clear(job.pool()));
  }

  /** Why the pools cannot be judged, if they cannot. */
  Optional<Result> blind() {
    if (probe.gap() != null) {
      return Optional.of(
          Result.inconclusive(
              "this check needs the probe, and " + probe.gap(),
              "The probe runs in a JVM of Java 17 or later. For another target, remove expect.drain"
                  + " and expect.interrupt."));
    }
    if (evidence.signal() == NEVER) {
      return Optional.of(Result.inconclusive("the target was never signalled", ""));
    }
    if (!judged.isEmpty()) {
      return Optional.empty();
    }
    Result unseen =
        prefix == null
            ? Result.inconclusive(
                "the probe did not see the tasks reach any pool",
                "Set expect.pool to the thread prefix of the pool that runs the tasks.")
            : Result.inconclusive(
                "no pool whose threads start with \"" + prefix + "\" was given work",
                "Name one of the pools that the probe saw. A plain thread is judged only if the"
                    + " tasks reach it through a blocking queue.");
    return Optional.of(unseen.detail(seen()));
  }

  /** The pass, unless the tasks' work went on after every pool that was judged had ended. */
  Result unlessWorkWentOn(Result pass) {
    long ended = indexes().mapToLong(this::ended).max().orElse(NEVER);
    if (ended == NEVER) {
      return pass;
    }
    long after = ended + evidence.tolerances().timer();
    long deadline =
        evidence.expect().drain() == null
            ? NEVER
            : evidence.intake().closed(ended).atMost() + evidence.workload().windows();
    int[] outlived =
        evidence
            .tasks(Answer.ACCEPTED)
            .filter(task -> workedAfter(task, after, deadline))
            .toArray();
    return outlived.length == 0
        ? pass
        : Result.inconclusive(
                "%s still being worked on after %s had ended, so the work goes on somewhere that was not judged"
                    .formatted(Words.were(outlived.length, "task"), names()),
                "If another pool finishes the tasks, name its thread prefix in expect.pool. If a"
                    + " shutdown hook or an asynchronous call finishes them, which no pool holds,"
                    + " end that within expect.drain and only then shut the pool down.")
            .detail(seen())
            .detail(evidence.examples(outlived));
  }

  private boolean workedAfter(int task, long time, long deadline) {
    List<Job> work = evidence.work(task);
    // The thread that shuts a pool down may itself do what the pool gave back, within the windows.
    boolean ranThere =
        work.stream().allMatch(job -> job.started() != NEVER && job.interrupted() == NEVER);
    long until = evidence.times().workedUntil(task);
    return (evidence.ledger().state(task) == State.COMPLETED
            && until != NEVER
            && until > (ranThere ? time : Math.max(time, deadline)))
        || work.stream()
            .filter(job -> job.fate().admitted())
            .anyMatch(job -> Math.min(evidence.end(), InFlight.endOf(evidence, job)) > time);
  }

  /** When a pool terminated. One that nothing can shut down has ended with its last job. */
  long ended(int index) {
    Pool pool = pool(index);
    return pool.closed() != NEVER
        ? pool.terminated()
        : work(index).mapToLong(Job::ended).max().orElse(NEVER);
  }

  boolean judges(int pool) {
    return judged.get(pool);
  }

  IntStream indexes() {
    return judged.stream();
  }

  Pool pool(int index) {
    return probe.pools().get(index);
  }

  /** The jobs that are the tasks' work. */
  Stream<Job> work() {
    return inView.stream().mapToObj(probe.jobs()::get);
  }

  Stream<Job> work(int pool) {
    return work().filter(job -> probe.runsOn(job) == pool);
  }

  /** The pools and queues in which that work waited. */
  Stream<Pool> holders() {
    return work().mapToInt(Job::pool).distinct().mapToObj(this::pool);
  }

  /** The names of other workloads that used the same pools. */
  List<String> sharedWith() {
    return probe.jobs().stream()
        .filter(job -> judged.get(probe.runsOn(job)))
        .filter(job -> job.task() != Task.NONE && !evidence.owns(job.task()))
        .map(job -> evidence.ledger().workload(job.task()).name())
        .distinct()
        .toList();
  }

  String names() {
    return indexes().mapToObj(i -> quoted(pool(i))).distinct().collect(Collectors.joining(" and "));
  }

  private String seen() {
    String all =
        probe.pools().stream().map(PoolView::quoted).distinct().collect(Collectors.joining(", "));
    return all.isEmpty() ? "it saw no pool at all" : "it saw " + all;
  }

  static String quoted(Pool pool) {
    return switch (pool.kind()) {
      case COMMON ->
          pool.name().startsWith("ForkJoinPool")
              ? "the common pool"
              : "the shared pool \"" + pool.name() + "\"";
      case QUEUE -> "queue \"" + pool.name() + "\"";
      case TIMER -> "timer \"" + pool.name() + "\"";
      default -> "pool \"" + pool.name() + "\"";
    };
  }
}
