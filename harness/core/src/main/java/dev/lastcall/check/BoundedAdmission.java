package dev.lastcall.check;

import static java.util.Objects.requireNonNull;

import dev.lastcall.history.Answer;
import dev.lastcall.history.Pool;
import dev.lastcall.history.Span;
import java.util.List;

/** No more tasks are running and waiting at once than the capacity. */
final class BoundedAdmission implements Check {

  @Override
  public String id() {
    return "bounded-admission";
  }

  @Override
  public boolean on(Evidence evidence) {
    return evidence.expect().capacity() != null;
  }

  @Override
  public Result judge(Evidence evidence) {
    int capacity = requireNonNull(evidence.expect().capacity());
    Backlog backlog = evidence.backlog();
    int peak = backlog.best().peak();
    List<Span> over = backlog.best().atLeast(capacity + 1);
    if (!over.isEmpty() && !(backlog.exact() && onlyHandovers(over, peak, capacity))) {
      return failure(evidence, peak, capacity, over.get(0).from());
    }
    int outside = backlog.fromOutside().peak();
    if (outside > capacity) {
      return Result.inconclusive(
          "the pools held at most %s tasks, yet %s accepted tasks had no outcome at one time"
              .formatted(peak, outside),
          "Either tasks wait outside the pools, or outcomes are written late: write each at once.");
    }
    return backlog.exact() ? counted(evidence, peak, capacity) : bounded(evidence, peak, capacity);
  }

  /**
   * The probe stamps a job just before it takes its place and just after it gives it up, so at a
   * handover two jobs seem to hold one place for an instant.
   */
  private static boolean onlyHandovers(List<Span> over, int peak, int capacity) {
    return peak <= 2L * capacity
        && over.stream().mapToLong(span -> span.to() - span.from()).sum() < Evidence.JITTER;
  }

  private static Result counted(Evidence evidence, int peak, int capacity) {
    return peak < capacity
        ? neverReached(evidence, peak, capacity)
        : Result.pass("the backlog reached the capacity of " + capacity + " and never passed it");
  }

  private static Result bounded(Evidence evidence, int least, int capacity) {
    int most = evidence.backlog().atMost().peak();
    if (most < capacity) {
      return neverReached(evidence, most, capacity);
    }
    if (least < capacity && !(shedLoad(evidence) && least >= 0.8 * capacity)) {
      return Result.inconclusive(
          "seen from outside, the backlog peaked somewhere from %s to %s; the capacity is %s"
              .formatted(least, most, capacity),
          "Hold the tasks with a slow dependency, so that the backlog stands still at its peak.");
    }
    return Result.pass(
        "seen from outside, the backlog reached %s and no reading passed the capacity of %s"
            .formatted(least, capacity));
  }

  private static Result neverReached(Evidence evidence, int peak, int capacity) {
    return Result.tooEasy(
        "the capacity was never reached: at most %s of %s tasks at once".formatted(peak, capacity),
        shedLoad(evidence)
            ? "The target rejected tasks below it: set expect.capacity to its workers plus its"
                + " queue."
            : "Raise the load, or slow a dependency with a fault.");
  }

  private static boolean shedLoad(Evidence evidence) {
    return evidence
        .tasks(Answer.REJECTED)
        .anyMatch(t -> evidence.task(t).answered() < evidence.signal());
  }

  private static Result failure(Evidence evidence, int peak, int capacity, long first) {
    PoolView view = new PoolView(evidence);
    return Result.fail(
            "%s%s tasks were running or waiting at once; the capacity is %s"
                .formatted(evidence.backlog().exact() ? "" : "at least ", peak, capacity),
            "Bound both the threads and the queue, and reject what does not fit.")
        .detail("the capacity was first passed " + evidence.when(first))
        .details(view.indexes().mapToObj(pool -> limits(view.pool(pool))).toList());
  }

  private static String limits(Pool pool) {
    String name = PoolView.quoted(pool);
    if (pool.kind() == Pool.Kind.THREAD_PER_TASK) {
      return name + " starts a thread for every task, with no limit of its own";
    }
    if (pool.queueCapacity() == Pool.UNBOUNDED) {
      return name + " has an unbounded queue";
    }
    if (pool.maxSize() == Pool.UNBOUNDED) {
      return name + " has no limit on its threads";
    }
    return "%s has %s threads and a queue of %s"
            .formatted(name, pool.maxSize(), pool.queueCapacity())
        + (pool.policy().equals("CallerRunsPolicy")
            ? ", and CallerRunsPolicy runs more on request threads"
            : "");
  }
}
