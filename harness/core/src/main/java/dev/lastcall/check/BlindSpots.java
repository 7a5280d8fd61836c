package dev.lastcall.check;

import static dev.lastcall.history.Micros.NEVER;

import dev.lastcall.history.Answer;
import dev.lastcall.history.Exit;
import dev.lastcall.history.History;
import dev.lastcall.history.Mark;
import dev.lastcall.history.Plan;
import dev.lastcall.history.Pool;
import dev.lastcall.history.Sight;
import dev.lastcall.history.Task;
import dev.lastcall.scenario.State;
import dev.lastcall.scenario.Words;
import dev.lastcall.verdict.NotChecked;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** Lists what a run could not see, beyond the checks that were not on. */
final class BlindSpots {

  private static final int POOLS_NAMED = 3;

  private BlindSpots() {}

  static List<NotChecked> of(Evidence run) {
    List<NotChecked> spots = new ArrayList<>();
    List<Evidence> workloads = run.byWorkload();
    for (Evidence each : workloads) {
      String whose = workloads.size() > 1 ? "workload \"" + each.workload().name() + "\": " : "";
      spots.add(new NotChecked("repeats", whose + repeats(each)));
      BiConsumer<String, Optional<String>> list =
          (id, reason) -> reason.ifPresent(why -> spots.add(new NotChecked(id, whose + why)));
      list.accept("effects", effects(each));
      list.accept("resumption", resumption(each));
      list.accept("no-phantom-work", rejectedOnRecord(each));
      list.accept("tasks-succeed", failuresUnderFaults(each));
      list.accept("explicit-answers", HollowReplies.blindSpot(each));
      list.accept("pool-terminated", helperPools(each));
      list.accept("recovers", fullRecovery(each));
      list.accept("outcome-timing", new OutcomeTiming(each).unseen());
    }
    SchedulesAlive.blindSpot(run)
        .ifPresent(why -> spots.add(new NotChecked("schedules-alive", why)));
    if (!run.probe().schedules().isEmpty()) {
      spots.add(
          new NotChecked(
              "schedules-alive",
              "a loop that sleeps, and other periodic work that the probe does not see"));
    }
    long untied = run.history().calls().stream().filter(call -> call.task() == Task.NONE).count();
    if (untied > 0) {
      spots.add(
          new NotChecked(
              "context-propagated",
              Words.count(untied, "call")
                  + " had no task's id in the URL or body, so the header could not be judged"));
    }
    Plan.Ending stop = run.history().plan().stop();
    if (stop != null && !stop.leftOut().isEmpty()) {
      spots.add(new NotChecked("manifest", "not applied: " + String.join("; ", stop.leftOut())));
    }
    return spots;
  }

  private static String repeats(Evidence evidence) {
    if (evidence.expect().duplicates()) {
      return "expect.duplicates allows them";
    }
    if (!NoPhantomWork.seesRepeats(evidence)) {
      return "this source of outcomes cannot show a task that was done again. Add outcomes.once";
    }
    History history = evidence.history();
    Exit exit = history.lives().get(history.lives().size() - 1).exit();
    long until = exit != null ? exit.at() : history.timeOf(Mark.Kind.ENDED);
    long last =
        evidence
            .tasks()
            .mapToLong(evidence.ledger()::finished)
            .filter(at -> at != NEVER)
            .max()
            .orElse(until);
    return "watched for only %s after the last outcome. Set linger to watch for longer"
        .formatted(Words.time(Math.max(0, until - last)));
  }

  private static Optional<String> resumption(Evidence evidence) {
    long left = evidence.tasks(State.HANDED_BACK).count();
    return left > 0
            && evidence.history().plan().stop() != null
            && evidence.history().restarted() == NEVER
        ? Optional.of(
            Words.were(left, "task") + " handed back, and the target was not started again")
        : Optional.empty();
  }

  private static Optional<String> helperPools(Evidence evidence) {
    if (evidence.expect().drain() == null) {
      return Optional.empty();
    }
    PoolView view = new PoolView(evidence);
    List<String> pools =
        Stream.of(Roles.Role.WORK, Roles.Role.HELPER, Roles.Role.LOOP)
            .flatMap(evidence::jobs)
            .filter(job -> evidence.owns(job.task()))
            .mapToInt(evidence.probe()::runsOn)
            .distinct()
            .filter(pool -> view.pool(pool).kind() != Pool.Kind.QUEUE && !view.judges(pool))
            .mapToObj(pool -> PoolView.quoted(view.pool(pool)))
            .distinct()
            .limit(POOLS_NAMED)
            .toList();
    return pools.isEmpty()
        ? Optional.empty()
        : Optional.of(
            String.join(" and ", pools)
                + " also ran jobs for the tasks. To judge one, name it in expect.pool");
  }

  private static Optional<String> failuresUnderFaults(Evidence evidence) {
    int[] failed =
        evidence
            .tasks(State.FAILED)
            .filter(
                task ->
                    evidence.faultBetween(
                        evidence.task(task).sent(), evidence.ledger().finished(task)))
            .toArray();
    long late =
        Arrays.stream(failed)
            .filter(task -> evidence.ledger().finished(task) >= evidence.signal())
            .count();
    return failed.length == 0
        ? Optional.empty()
        : Optional.of(
            "whether a fault is why %s failed while it was on"
                    .formatted(Words.count(failed.length, "task"))
                + (late == 0
                    ? ""
                    : ". The stop may have failed "
                        + late
                        + " of them; end the fault before it to see"));
  }

  private static Optional<String> fullRecovery(Evidence evidence) {
    return evidence.expect().recovery() != null
        ? Optional.of("whether more of the capacity came back than the later load needed")
        : Optional.empty();
  }

  private static Optional<String> rejectedOnRecord(Evidence evidence) {
    long left =
        evidence
            .tasks(Answer.REJECTED)
            .filter(task -> evidence.ledger().state(task) == State.HANDED_BACK)
            .count();
    return left == 0
        ? Optional.empty()
        : Optional.of(
            Words.were(left, "rejected task")
                + " left on record as handed back, and may yet be done");
  }

  private static Optional<String> effects(Evidence evidence) {
    Sight sight = evidence.workload().sight();
    return sight.once() || sight.kind() == Sight.Kind.CALLS || evidence.workload().synchronous()
        ? Optional.empty()
        : Optional.of(
            "an outcome is the target's own word, so an error that it catches and records as a"
                + " success is not seen. Name the work itself in outcomes.once");
  }
}
