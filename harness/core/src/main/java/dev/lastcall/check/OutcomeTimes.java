package dev.lastcall.check;

import static dev.lastcall.history.Micros.NEVER;

import dev.lastcall.history.History;
import dev.lastcall.history.Ledger;
import dev.lastcall.history.Occupancy;
import dev.lastcall.history.Outcome;
import dev.lastcall.history.Sight;
import dev.lastcall.history.Task;
import dev.lastcall.history.Tolerances;
import dev.lastcall.scenario.State;
import java.util.ArrayList;
import java.util.List;

/** When each task's outcome was written, and until when its work surely went on. */
final class OutcomeTimes {

  private final Ledger ledger;
  private final Pauses pauses;
  private final Spans polls;
  private final Tolerances tolerances;

  /** For each workload, when its tasks were seen to end, in order. */
  private final List<long[]> endings = new ArrayList<>();

  OutcomeTimes(Ledger ledger, Pauses pauses) {
    this.ledger = ledger;
    this.pauses = pauses;
    History history = ledger.history();
    polls = new Spans(history.polls());
    tolerances = history.tolerances();
    for (int each = 0; each < history.plan().workloads().size(); each++) {
      int workload = each;
      endings.add(
          history.outcomes().stream()
              .filter(seen -> seen.task() != Task.NONE && seen.state() != State.HANDED_BACK)
              .filter(seen -> ledger.task(seen.task()).workload() == workload)
              .mapToLong(Outcome::seen)
              .sorted()
              .toArray());
    }
  }

  /**
   * When the target surely had an accepted task. For a message whose delivery no witness would
   * show, it is when the target could have had it.
   */
  long taken(int index) {
    Task task = ledger.task(index);
    Deliveries deliveries = new Deliveries(ledger);
    if (deliveries.isMessage(index) && deliveries.seen(index, 0)) {
      return Math.max(task.answered(), deliveries.deciding(index));
    }
    return ledger.workload(index).synchronous() && task.written() != NEVER
        ? task.written() + tolerances.roundTrip()
        : task.answered();
  }

  /** When the outcome that ended a task was written. Both bounds are NEVER if there is none. */
  Bounds written(int task) {
    long seen = ledger.finished(task);
    return seen == NEVER ? Bounds.exactly(NEVER) : new Bounds(unseenUntil(task, seen), seen);
  }

  /**
   * A time until which the task's work surely went on. A target may save results up and write them
   * together, so a task is only known to be unfinished when others were written without it.
   */
  long workedUntil(int task) {
    long written = written(task).atLeast();
    Sight sight = ledger.workload(task).sight();
    if (written == NEVER || written >= ledger.history().restarted() || doneElsewhere(task)) {
      return NEVER;
    }
    long margin = sight.timed() ? tolerances.timer() : 0;
    if (sight.byReply() || sight.kind() == Sight.Kind.CALLS) {
      return written - margin;
    }
    long[] others = endings.get(ledger.task(task).workload());
    int before =
        Occupancy.upTo(others, sight.timed() ? written - margin : ledger.finished(task) - 1);
    return before == 0 ? ledger.task(task).sent() : unseenUntil(task, others[before - 1]) - margin;
  }

  private boolean doneElsewhere(int task) {
    return ledger.finished(task) < ledger.history().restarted()
        && !ledger.finishedInFirstLife(task);
  }

  /** A time at which an outcome that was seen then had surely not been written yet. */
  long unseenUntil(int task, long seen) {
    Sight sight = ledger.workload(task).sight();
    long unseen =
        sight.timed()
            ? seen - tolerances.roundTrip() - pauses.held(seen - tolerances.timer(), seen)
            : polls.startOfLastBefore(seen);
    return unseen == NEVER ? ledger.task(task).sent() : unseen - sight.lag();
  }
}
