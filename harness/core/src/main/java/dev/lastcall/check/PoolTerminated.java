package dev.lastcall.check;

import static dev.lastcall.history.Micros.NEVER;

import dev.lastcall.history.Answer;
import dev.lastcall.history.Job;
import dev.lastcall.history.Pool;
import dev.lastcall.history.ProbeEvidence;
import dev.lastcall.scenario.Words;
import dev.lastcall.verdict.Verdict;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntToLongFunction;
import java.util.function.Predicate;
import java.util.stream.LongStream;

/**
 * Each pool that ran tasks is shut down, and its work ends within the windows after intake closes.
 */
record PoolTerminated(Evidence evidence) implements Check {

  /** Threads and queues that the application runs itself have no shutdown() to call. */
  private static final Set<Pool.Kind> NEED_NO_SHUTDOWN =
      Set.of(Pool.Kind.THREAD_PER_TASK, Pool.Kind.QUEUE, Pool.Kind.TIMER);

  @Override
  public Optional<String> off() {
    return Check.unless(evidence.expect().drain(), "expect.drain");
  }

  @Override
  public Result judge() {
    PoolView view = new PoolView(evidence);
    return view.blind().orElseGet(() -> judge(view));
  }

  private Result judge(PoolView view) {
    Result worst = Result.worst(view.indexes().mapToObj(i -> judge(view, i)).toList()).brief();
    if (worst.verdict() != Verdict.PASS) {
      return worst;
    }
    Result earned = view.unlessWorkWentOn(new InFlight(evidence).guard(worst));
    boolean idle =
        view.work().findAny().isPresent()
            && view.work()
                .noneMatch(job -> job.fate().admitted() && job.ended() > evidence.terminating());
    return earned.verdict() == Verdict.PASS && idle
        ? Result.tooEasy(
            view.names() + " had no work from the signal on",
            "If another pool does the work, name it in expect.pool. Otherwise: "
                + InFlight.MORE_WORK)
        : earned;
  }

  private Result judge(PoolView view, int index) {
    Pool pool = view.pool(index);
    String name = PoolView.quoted(pool);
    if (pool.kind() == Pool.Kind.COMMON) {
      return Result.fail(
          "tasks ran on " + name + ", which cannot be shut down or drained",
          "Run blocking work on a bounded pool of your own.");
    }
    if (pool.closed() == NEVER
        && (!NEED_NO_SHUTDOWN.contains(pool.kind()) || view.ended(index) == NEVER)) {
      return Result.fail(
              name + " ran tasks and was never shut down",
              NEED_NO_SHUTDOWN.contains(pool.kind())
                  ? "On the signal, wait for its threads to finish what they hold."
                  : "On the signal, call shutdown() and then awaitTermination(). If it does none of"
                      + " the tasks' work, name the pool that does in expect.pool.")
          .detail(leftAtExit(view, index));
    }
    long allowed = evidence.workload().windows();
    long limit = allowed + evidence.tolerances().timer();
    Bounds closed = evidence.intake().closed(pool.closed());
    long worked = lastWork(view, index, evidence.times()::workedUntil);
    long atTheLatest = lastWork(view, index, evidence.ledger()::finished);
    Bounds working =
        new Bounds(
            evidence.pauses().between(closed.atMost(), worked).atLeast(),
            Math.max(0, atTheLatest - closed.atLeast())
                - evidence.pauses().aimedHold(closed.atLeast(), atTheLatest));
    long ended = Math.min(view.ended(index), evidence.end());
    Bounds ending = evidence.pauses().between(Math.min(pool.closed(), evidence.end()), ended);
    String promised = "; the limit is " + Words.time(allowed);
    if (ending.within(limit) != Verdict.PASS) {
      String observed = pool.terminated() == NEVER ? " had not terminated " : " terminated only ";
      String headline =
          name + observed + Words.time(ending.atMost()) + " after shutdown()" + promised;
      return overdue(view, index, headline, pool.closed() + allowed)
          .judged(ending.max(working).within(limit));
    }
    if (working.within(limit) == Verdict.FAIL) {
      String headline =
          "%s worked on for %s after intake closed%s"
              .formatted(name, Words.time(worked - closed.atMost()), promised);
      return overdue(view, index, headline, closed.atMost() + allowed)
          .detail("intake had closed " + evidence.when(closed.atMost()));
    }
    if (view.ended(index) == NEVER) {
      return abandoned(view, index, ending.atMost());
    }
    if (working.within(limit) == Verdict.INCONCLUSIVE) {
      return Result.inconclusive(
          "%s worked on for between %s and %s after intake closed%s"
              .formatted(
                  name, Words.time(working.atLeast()), Words.time(working.atMost()), promised),
          "Let the load go on beyond the signal, so that the run sees when intake closes, and use a"
              + " quiet machine.");
    }
    String took = Words.time(working.atMost());
    return Result.pass(name + " ended its work " + took + " after intake closed" + promised);
  }

  /** A pool that only runs worker loops shows its work by the outcomes. */
  private long lastWork(PoolView view, int pool, IntToLongFunction byOutcome) {
    LongStream ends =
        view.work().findAny().isPresent()
            ? view.work(pool)
                .filter(job -> job.started() != NEVER && job.fate().admitted())
                .mapToLong(Job::ended)
            : evidence
                .tasks(Answer.ACCEPTED)
                .filter(evidence::completedInFirstLife)
                .mapToLong(byOutcome)
                .filter(at -> at != NEVER);
    return Math.min(ends.max().orElse(0), Math.min(view.ended(pool), evidence.end()));
  }

  private Result abandoned(PoolView view, int index, long took) {
    String name = PoolView.quoted(view.pool(index));
    ProbeEvidence probe = evidence.probe();
    boolean empty =
        probe.jobs().stream().noneMatch(job -> probe.runsOn(job) == index && job.ended() == NEVER);
    // A target that has waited for every job may exit a moment before the idle threads do.
    if (empty && took <= evidence.tolerances().late() * 2) {
      return Result.pass(name + " was shut down, and held no job at the exit");
    }
    boolean killed = evidence.life().killed() != NEVER;
    return Result.fail(
            "%s had not terminated when the target %s, %s after shutdown()"
                .formatted(name, killed ? "was killed" : "exited", Words.time(took)),
            killed
                ? "Make the drain and interrupt windows fit in the grace."
                : "Wait with awaitTermination() until the pool has terminated, and only then exit.")
        .detail(leftAtExit(view, index));
  }

  private Result overdue(PoolView view, int index, String headline, long deadline) {
    Pool pool = view.pool(index);
    Result failure =
        pool.shutdownNow() == NEVER
            ? Result.fail(headline, "Call shutdownNow() when the drain window ends.")
                .detail("shutdownNow() was never called")
            : Result.fail(
                    headline, "Call shutdownNow() in time, and make tasks end when interrupted.")
                .detail("shutdownNow() was called " + evidence.when(pool.shutdownNow()));
    Predicate<Job> late = job -> job.started() < deadline && job.ended() > deadline;
    return failure.stacks(
        new Stacks(evidence).ofJobs(late.and(job -> evidence.probe().runsOn(job) == index)));
  }

  private String leftAtExit(PoolView view, int pool) {
    Function<Job.Fate, Long> count =
        fate -> view.work(pool).filter(job -> job.fate() == fate).count();
    return "%s running and %s queued at exit, %s"
        .formatted(
            count.apply(Job.Fate.RUNNING),
            count.apply(Job.Fate.QUEUED),
            evidence.when(evidence.end()));
  }
}
