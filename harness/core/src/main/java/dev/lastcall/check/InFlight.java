package dev.lastcall.check;

import static dev.lastcall.history.Micros.NEVER;
import static java.util.Objects.requireNonNull;

import dev.lastcall.history.Answer;
import dev.lastcall.history.History;
import dev.lastcall.history.Job;
import dev.lastcall.history.Mark;
import dev.lastcall.history.Pool;
import dev.lastcall.history.Task;

/** The guard that a stop met work: a service that is idle always shuts down cleanly. */
final class InFlight {
  private InFlight() {}

  /** The pass, unless the run has a stop and nothing was in flight when it began. */
  static Result guard(Evidence evidence, Result pass) {
    if (evidence.history().plan().stop() == null || anyAtStop(evidence)) {
      return pass;
    }
    return Result.tooEasy(
        "nothing was in flight at the signal",
        "Raise the rate, slow a dependency with a fault, or move stop.at into the load.");
  }

  private static boolean anyAtStop(Evidence evidence) {
    History history = evidence.history();
    long stop = evidence.terminating();
    if (stop == NEVER) {
      return false;
    }
    long looked = new Spans(history.polls()).endOfFirstFrom(stop);
    return history.probe().jobs().stream().anyMatch(job -> inPoolAt(evidence, job, stop))
        || evidence.tasks(Answer.ACCEPTED).anyMatch(t -> unfinishedAt(evidence, t, stop, looked))
        || evidence.tasks().anyMatch(task -> Uptake.likely(evidence, task))
        || history.marks().stream()
            .anyMatch(mark -> mark.kind() == Mark.Kind.SEEN_UNFINISHED && mark.at() <= stop);
  }

  private static boolean inPoolAt(Evidence evidence, Job job, long stop) {
    return job.fate().admitted()
        && job.submitted() <= stop
        && job.ended() > stop
        && (job.task() != Task.NONE || named(evidence, evidence.ledger().pool(job)));
  }

  private static boolean named(Evidence evidence, Pool pool) {
    return evidence.history().plan().workloads().stream()
        .map(workload -> workload.expect().pool())
        .anyMatch(prefix -> prefix != null && PoolView.named(pool, prefix));
  }

  private static boolean unfinishedAt(Evidence evidence, int index, long stop, long looked) {
    Task task = evidence.task(index);
    if (evidence.history().plan().workloads().get(task.workload()).synchronous()) {
      // While a pod terminates, every task must be accepted, so any cut shows.
      return requireNonNull(evidence.history().plan().stop()).traffic() != null
          ? task.sent() < stop && task.answered() > stop
          : Uptake.acrossSignal(evidence, index);
    }
    long finished = evidence.ledger().finished(index);
    return task.answered() <= stop && (finished == NEVER || finished > looked);
  }
}
