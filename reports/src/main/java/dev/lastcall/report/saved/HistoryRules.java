package dev.lastcall.report.saved;

import static dev.lastcall.history.Micros.NEVER;
import static dev.lastcall.report.saved.RecordReader.damaged;
import static dev.lastcall.report.saved.RecordReader.wrong;

import dev.lastcall.history.Call;
import dev.lastcall.history.Consumption;
import dev.lastcall.history.History;
import dev.lastcall.history.Hold;
import dev.lastcall.history.Job;
import dev.lastcall.history.Life;
import dev.lastcall.history.Outcome;
import dev.lastcall.history.Plan;
import dev.lastcall.history.Pool;
import dev.lastcall.history.ProbeEvidence;
import dev.lastcall.history.Receipt;
import dev.lastcall.history.Schedule;
import dev.lastcall.history.Sighting;
import dev.lastcall.history.Task;
import dev.lastcall.history.Tolerances;
import dev.lastcall.history.Wording;
import java.util.List;
import java.util.Objects;

/** What checks and reports rely on in a history, beyond its types: indexes, counts and times. */
final class HistoryRules {
  static void require(History history) {
    List<Plan.Load> workloads = history.plan().workloads();
    List<Task> tasks = history.tasks();
    if (workloads.isEmpty() || history.lives().isEmpty()) {
      throw damaged(workloads.isEmpty() ? "the plan has no workload" : "a life is missing");
    }
    workloads.forEach(HistoryRules::require);
    Tolerances margins = history.tolerances();
    happened("tolerances", margins.roundTrip(), margins.handover(), margins.timer());
    happened("tolerances", margins.late(), margins.perTaskInBurst(), margins.frozen());
    for (Task task : tasks) {
      index("tasks", task.workload(), 0, workloads);
      index("tasks", task.life(), 0, history.lives());
      atLeast("tasks", 0, task.status());
      atLeast("tasks", Task.UNMEASURED, task.replySize());
      happened("tasks", task.due());
    }
    for (Wording wording : history.wordings()) {
      index("wordings", wording.workload(), 0, workloads);
      atLeast("wordings", 0, wording.lead());
    }
    for (Outcome outcome : history.outcomes()) {
      index("outcomes", outcome.task(), Task.NONE, tasks);
      index("outcomes", outcome.wording(), Wording.NONE, history.wordings());
      index("outcomes", outcome.life(), Life.UNKNOWN, history.lives());
    }
    for (Sighting sighting : history.sightings()) {
      index("sightings", sighting.task(), 0, tasks);
      happened("sightings", sighting.at());
      index("sightings", sighting.life(), Life.UNKNOWN, history.lives());
    }
    history.marks().forEach(mark -> index("marks", mark.life(), Life.UNKNOWN, history.lives()));
    if (history.plan().replicas() != null) {
      atLeast("replicas", 1, history.plan().replicas().count());
    }
    Hold hold = history.hold();
    if (hold != null) {
      index("hold", hold.task(), Task.NONE, tasks);
      atLeast("hold", 1, hold.aim().step().nth());
    }
    for (Call call : history.calls()) {
      index("calls", call.task(), Task.NONE, tasks);
      index("calls", call.context(), Call.FOREIGN, tasks);
    }
    for (Consumption each : history.consumptions()) {
      index("consumptions", each.workload(), 0, workloads);
      each.absences().forEach(absence -> happened("absences", absence.from()));
    }
    for (Life life : history.lives()) {
      atLeast("replica", 0, life.replica());
      happened("exit", life.exit() == null ? 0 : life.exit().at());
      require(life.probe(), tasks);
    }
  }

  private static void require(Plan.Load load) {
    atLeast("capacity", 0, Objects.requireNonNullElse(load.expect().capacity(), 0));
    load.expect().errors().statuses().forEach(status -> atLeast("statuses", 0, status));
    happened("lag", load.sight().lag());
    load.replays().forEach(replay -> happened("replays", replay.at()));
  }

  private static void require(ProbeEvidence probe, List<Task> tasks) {
    probe.received().stream().forEach(task -> index("received", task, 0, tasks));
    for (Receipt receipt : probe.receipts()) {
      index("receipts", receipt.task(), 0, tasks);
      happened("receipts", receipt.at());
    }
    probe.requestStacks().keySet().forEach(task -> index("requestStacks", task, 0, tasks));
    probe.stacks().forEach(stack -> index("stacks", stack.job(), 0, probe.jobs()));
    for (Pool pool : probe.pools()) {
      atLeast("pools", Pool.UNBOUNDED, pool.coreSize(), pool.maxSize(), pool.queueCapacity());
    }
    for (Job job : probe.jobs()) {
      index("jobs", job.task(), Task.NONE, tasks);
      index("jobs", job.pool(), 0, probe.pools());
      index("jobs", job.origin().parent(), Job.NONE, probe.jobs());
      index("jobs", job.origin().host(), Job.NONE, probe.jobs());
      atLeast("jobs", Job.NONE, job.origin().code());
    }
    for (Schedule schedule : probe.schedules()) {
      index("schedules", schedule.pool(), 0, probe.pools());
      atLeast("schedules", 0, schedule.runs());
    }
  }

  /** An index into a list, or one of the negative codes down to {@code min}. */
  private static void index(String where, int index, int min, List<?> list) {
    within(index, min, list.size() - 1L, where);
  }

  private static void atLeast(String where, int min, long... counts) {
    for (long count : counts) {
      within(count, min, Integer.MAX_VALUE, where);
    }
  }

  private static void happened(String where, long... times) {
    for (long time : times) {
      if (time == NEVER) {
        throw wrong(where, "null", "a whole number");
      }
    }
  }

  static long within(long value, long min, long max, String where) {
    if (value < min || value > max) {
      throw wrong(where, value, "a number from " + min + " to " + max);
    }
    return value;
  }
}
