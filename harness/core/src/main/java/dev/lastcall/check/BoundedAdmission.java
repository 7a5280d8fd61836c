package dev.lastcall.check;

import static dev.lastcall.history.Micros.NEVER;
import static java.util.Objects.requireNonNull;

import dev.lastcall.history.Answer;
import dev.lastcall.history.Occupancy;
import dev.lastcall.history.Pool;
import dev.lastcall.history.Span;
import dev.lastcall.history.Task;
import dev.lastcall.scenario.Carrier;
import dev.lastcall.scenario.State;
import dev.lastcall.scenario.Words;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.Stream;

/** No more tasks are running and waiting at once than the capacity. */
record BoundedAdmission(Evidence evidence) implements Check {

  private static final String BOUND =
      "Bound both the threads and the queue, and reject what does not fit.";

  @Override
  public Optional<String> off() {
    return Check.unless(evidence.expect().capacity(), "expect.capacity");
  }

  @Override
  public Result judge() {
    int capacity = requireNonNull(evidence.expect().capacity());
    Backlog backlog = evidence.backlog();
    int outside = backlog.fromOutside().peak();
    if (consumes()) {
      return outside > capacity
          ? failure(capacity)
          : new HeldMessages(evidence).withinCapacity(capacity);
    }
    if (!backlog.exact()) {
      return outside > capacity ? failure(capacity) : fromOutside(capacity);
    }
    int peak = backlog.best().peak();
    Bounds over = peak > 2L * capacity ? Bounds.exactly(NEVER) : timeOver(capacity);
    return Result.unless(over.within(evidence.tolerances().timer()), () -> failure(capacity))
        .orElseGet(() -> counted(capacity, peak, outside));
  }

  /** At a handover, two jobs seem to hold one place for an instant. */
  private Bounds timeOver(int capacity) {
    long handover = evidence.tolerances().handover();
    return evidence.backlog().best().atLeast(capacity + 1).stream()
        .map(span -> evidence.pauses().between(span.from() + handover, span.to()))
        .reduce(Bounds.exactly(0), Bounds::plus);
  }

  private Result counted(int capacity, int peak, int outside) {
    if (outside > capacity) {
      return Result.inconclusive(
          "the pools held at most %s tasks, yet %s accepted tasks had no outcome at one time; the capacity is %s"
              .formatted(peak, outside, capacity),
          "If tasks wait outside the pools, count those against the limit too. If outcomes are only"
              + " written late, write each at once.");
    }
    Occupancy counted = evidence.backlog().best();
    if (!endsElsewhere() && (pressed(counted, capacity) || shedsAt(counted, capacity))) {
      return Result.pass(
          "the backlog reached %s and never passed the capacity of %s"
              .formatted(Math.min(peak, capacity), capacity));
    }
    // The probe misses what a worker has taken from its queue and still holds.
    return fromOutside(capacity);
  }

  /** Whether most tasks went on after their jobs, so that the probe counted only a part of each. */
  private boolean endsElsewhere() {
    int[] completed =
        evidence.tasks(State.COMPLETED).filter(task -> !evidence.work(task).isEmpty()).toArray();
    long outlived =
        Arrays.stream(completed)
            .filter(evidence.ledger()::finishedInFirstLife)
            .filter(
                task ->
                    evidence.work(task).stream()
                        .allMatch(job -> job.ended() < evidence.times().workedUntil(task)))
            .count();
    return outlived * 2 > completed.length;
  }

  /**
   * The upper bound passes the capacity at each handover, while an outcome is on its way. So it is
   * enough that it never stays there, and that the target is seen to reject tasks at or below it.
   */
  private Result fromOutside(int capacity) {
    Occupancy most = evidence.backlog().atMost();
    Occupancy least = evidence.backlog().fromOutside();
    long longestOver =
        most.atLeast(capacity + 1).stream()
            .mapToLong(span -> span.to() - span.from())
            .max()
            .orElse(0);
    boolean shown =
        shedsAt(most, capacity)
            ? longestOver <= evidence.tolerances().late() && unwritten().peak() <= capacity
            : most.peak() <= capacity && pressed(least, capacity);
    if (shown) {
      return Result.pass(
          "seen from outside, the target took no more tasks once it held at most its capacity of "
              + capacity);
    }
    return most.peak() <= capacity
        ? untried(most.peak(), capacity)
        : Result.inconclusive(
            "seen from outside, the backlog peaked somewhere from %s to %s; the capacity is %s"
                .formatted(least.peak(), most.peak(), capacity),
            "Hold the tasks with a slow dependency, so that the backlog stands still at its peak,"
                + " and write each outcome as its task ends.");
  }

  /** The accepted tasks whose outcome was still further off than any handover takes. */
  private Occupancy unwritten() {
    long timer = evidence.tolerances().timer();
    return Occupancy.of(
        evidence
            .tasks(Answer.ACCEPTED)
            .filter(evidence.ledger()::finishedInFirstLife)
            .mapToObj(
                task ->
                    new Span(
                        evidence.times().taken(task),
                        evidence.times().written(task).atLeast() - timer)));
  }

  /** Whether a task came while the target was full, so that it had the chance to take too many. */
  private boolean pressed(Occupancy backlog, int capacity) {
    return evidence
        .tasks(task -> task.sent() < evidence.signal())
        .anyMatch(task -> backlog.at(evidence.task(task).sent() - 1) >= capacity);
  }

  /** Whether it rejected a task while it was nearly full, and no more than full. */
  private boolean shedsAt(Occupancy backlog, int capacity) {
    return rejected()
        .mapToInt(task -> backlog.peak(task.sent(), task.answered()))
        .anyMatch(held -> held <= capacity && held >= evidence.tolerances().roomy() * capacity);
  }

  private Result untried(int peak, int capacity) {
    return Result.tooEasy(
        peak < capacity
            ? "the capacity was never reached: at most %s of %s tasks at once"
                .formatted(peak, capacity)
            : "no task came while all %s places were taken".formatted(capacity),
        rejected().findAny().isPresent()
            ? "The target rejected tasks below it: set expect.capacity to its workers plus its"
                + " queue."
            : "Raise the load, or slow a dependency with a fault.");
  }

  private Stream<Task> rejected() {
    return evidence
        .tasks(Answer.REJECTED)
        .mapToObj(evidence::task)
        .filter(task -> task.answered() < evidence.signal());
  }

  private boolean consumes() {
    return evidence.workload().carrier().isBroker();
  }

  private Result failure(int capacity) {
    Backlog backlog = evidence.backlog();
    PoolView view = new PoolView(evidence);
    int buffered = consumes() ? new HeldMessages(evidence).beforeAnyPool() : 0;
    return Result.fail(
            "%s%s tasks were running or waiting at once; the capacity is %s"
                .formatted(backlog.exact() ? "" : "at least ", backlog.best().peak(), capacity),
            consumes()
                ? evidence.workload().carrier() == Carrier.KAFKA
                    ? "Pause the partitions while the pool is full, and keep max.poll.records"
                        + " within its room: what a poll returns is held."
                    : "Set a prefetch that fits the pool with basicQos, and acknowledge only after"
                        + " the work: what is delivered is held."
                : view.holders().findAny().isPresent() && view.holders().allMatch(Pool::bounded)
                    ? "Make the threads and the queue together no more than the capacity, and"
                        + " reject what does not fit."
                    : BOUND)
        .detail(
            "the capacity was first passed "
                + evidence.when(backlog.best().atLeast(capacity + 1).get(0).from()))
        .detailIf(
            buffered > 0,
            Words.some(buffered, "were delivered, and waited in the client before any pool"))
        .details(view.holders().map(BoundedAdmission::limits).distinct().toList());
  }

  private static String limits(Pool pool) {
    String name = PoolView.quoted(pool);
    if (pool.kind() == Pool.Kind.THREAD_PER_TASK) {
      return name + " starts a thread for every task, with no limit of its own";
    }
    if (pool.kind() == Pool.Kind.QUEUE) {
      return name + (pool.bounded() ? " holds " + pool.queueCapacity() : " is unbounded");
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
