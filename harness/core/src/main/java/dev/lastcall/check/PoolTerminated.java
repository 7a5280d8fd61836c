package dev.lastcall.check;

import static dev.lastcall.history.Micros.NEVER;
import static dev.lastcall.history.Micros.micros;

import dev.lastcall.history.Job;
import dev.lastcall.history.Mark;
import dev.lastcall.history.Pool;
import dev.lastcall.scenario.Expect;
import dev.lastcall.scenario.Words;
import dev.lastcall.verdict.Verdict;
import java.util.function.Function;

/** Each pool that ran tasks is shut down, and terminates within the drain and interrupt windows. */
final class PoolTerminated implements Check {

  @Override
  public String id() {
    return "pool-terminated";
  }

  @Override
  public boolean on(Evidence evidence) {
    return evidence.expect().drain() != null;
  }

  @Override
  public Result judge(Evidence evidence) {
    PoolView view = new PoolView(evidence);
    return view.blind().orElseGet(() -> judge(evidence, view));
  }

  private static Result judge(Evidence evidence, PoolView view) {
    if (evidence.signal() == NEVER) {
      return Result.inconclusive("the target was never signalled", "");
    }
    Result worst = Result.worst(view.indexes().mapToObj(i -> judge(evidence, view, i)).toList());
    return worst.verdict() == Verdict.PASS ? InFlight.guard(evidence, worst) : worst;
  }

  /** The drain and interrupt windows together. */
  static long windows(Expect expect) {
    return (expect.drain() == null ? 0 : micros(expect.drain()))
        + (expect.interrupt() == null ? 0 : micros(expect.interrupt()));
  }

  private static Result judge(Evidence evidence, PoolView view, int index) {
    Pool pool = view.pool(index);
    String name = PoolView.quoted(pool);
    if (pool.kind() == Pool.Kind.COMMON) {
      return Result.fail(
          "tasks ran on the common pool, which cannot be shut down or drained",
          "Run blocking work on a bounded pool of your own.");
    }
    if (pool.closed() == NEVER) {
      return Result.fail(
              name + " ran tasks and was never shut down",
              "On the signal, call shutdown() and then awaitTermination().")
          .detail(leftAtExit(evidence, view, index));
    }
    long allowed = windows(evidence.expect());
    long until = pool.terminated() != NEVER ? pool.terminated() : evidence.end();
    long took = until - pool.closed();
    String limit = "; the limit is " + Words.time(allowed);
    boolean late = took > allowed + Evidence.JITTER;
    if (pool.terminated() != NEVER && !late) {
      return Result.pass(name + " terminated " + Words.time(took) + " after shutdown()" + limit);
    }
    if (!late) {
      boolean killed = evidence.history().timeOf(Mark.Kind.KILLED) != NEVER;
      return Result.fail(
              "%s had not terminated when the target %s, %s after shutdown()"
                  .formatted(name, killed ? "was killed" : "exited", Words.time(took)),
              killed
                  ? "Make the drain and interrupt windows fit in the grace."
                  : "Wait for the pool with awaitTermination() before exiting.")
          .detail(leftAtExit(evidence, view, index));
    }
    String observed = pool.terminated() == NEVER ? " had not terminated " : " terminated only ";
    Result failure =
        overdue(evidence, pool, name + observed + Words.time(took) + " after shutdown()" + limit)
            .stacks(
                PoolView.stacks(
                    evidence.history().probe(),
                    job ->
                        job.pool() == index
                            && job.started() < pool.closed()
                            && job.ended() > pool.closed() + allowed));
    boolean stalled = took - evidence.stalled(pool.closed(), until) <= allowed + Evidence.JITTER;
    return stalled && pool.terminated() != NEVER ? failure.excused() : failure;
  }

  private static Result overdue(Evidence evidence, Pool pool, String headline) {
    return pool.shutdownNow() == NEVER
        ? Result.fail(headline, "Call shutdownNow() when the drain window ends.")
            .detail("shutdownNow() was never called")
        : Result.fail(headline, "Call shutdownNow() in time, and make tasks end when interrupted.")
            .detail("shutdownNow() was called " + evidence.when(pool.shutdownNow()));
  }

  private static String leftAtExit(Evidence evidence, PoolView view, int pool) {
    Function<Job.Fate, Long> count =
        fate -> view.jobs().filter(job -> job.pool() == pool && job.fate() == fate).count();
    return "%s running and %s queued at exit, %s"
        .formatted(
            count.apply(Job.Fate.RUNNING),
            count.apply(Job.Fate.QUEUED),
            evidence.when(evidence.end()));
  }
}
