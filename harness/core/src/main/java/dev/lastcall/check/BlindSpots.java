package dev.lastcall.check;

import static dev.lastcall.history.Micros.NEVER;

import dev.lastcall.history.Answer;
import dev.lastcall.history.Exit;
import dev.lastcall.history.History;
import dev.lastcall.history.Ledger;
import dev.lastcall.history.Mark;
import dev.lastcall.history.Plan;
import dev.lastcall.history.Pool;
import dev.lastcall.history.Sight;
import dev.lastcall.history.Task;
import dev.lastcall.scenario.Carrier;
import dev.lastcall.scenario.State;
import dev.lastcall.scenario.Words;
import dev.lastcall.verdict.NotChecked;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** Lists what a run could not see, beyond the checks that were not on. */
record BlindSpots(Evidence evidence, BiConsumer<String, String> list) {
  private static final int POOLS_NAMED = 3;

  static List<NotChecked> of(Evidence run) {
    List<NotChecked> spots = new ArrayList<>();
    List<Evidence> workloads = run.byWorkload();
    for (Evidence each : workloads) {
      String whose = workloads.size() > 1 ? "workload \"" + each.workload().name() + "\": " : "";
      BiConsumer<String, String> list = (id, why) -> spots.add(new NotChecked(id, whose + why));
      new BlindSpots(each, list).ofSource();
      ofEachLife(each, list);
    }
    new BlindSpots(run, (id, why) -> spots.add(new NotChecked(id, why))).ofRun();
    return spots;
  }

  /** Of several that differ only in their figures, the first is given, and the others are named. */
  private static void ofEachLife(Evidence workload, BiConsumer<String, String> list) {
    if (!workload.history().replicated()) {
      new BlindSpots(workload, list).ofLife();
      return;
    }
    Map<String, NotChecked> byWording = new LinkedHashMap<>();
    for (Evidence life : workload.replicas()) {
      String name = life.view().name();
      BiConsumer<String, String> merging =
          (id, why) -> {
            String wording = why.replaceAll("\\d+", "");
            boolean counts = !wording.equals(why);
            byWording.merge(
                id + wording,
                new NotChecked(id, counts ? name + ": " + why : why),
                (first, next) ->
                    counts ? new NotChecked(id, first.reason() + ". Likewise " + name) : first);
          };
      if (life.tasks().findAny().isPresent()) {
        new BlindSpots(life, merging).ofLife();
      }
    }
    byWording.values().forEach(spot -> list.accept(spot.id(), spot.reason()));
  }

  private void ofSource() {
    list.accept("repeats", repeats());
    Sight sight = evidence.workload().sight();
    if (!sight.once() && sight.kind() != Sight.Kind.CALLS && !evidence.workload().synchronous()) {
      list.accept(
          "effects",
          "an outcome is the target's own word, so an error that it catches and records as a"
              + " success is not seen. Name the work itself in outcomes.once");
    }
  }

  private void ofLife() {
    handedBack();
    new Acknowledgements(evidence).blindSpots(list);
    new StalledConsumer(evidence).blindSpot().ifPresent(why -> list.accept("tasks-succeed", why));
    failuresUnderFaults();
    new HollowReplies(evidence).blindSpot().ifPresent(why -> list.accept("explicit-answers", why));
    streams();
    SocketFlaws.blindSpot(evidence).ifPresent(why -> list.accept("exit-in-grace", why));
    if (evidence.expect().drain() != null) {
      helperPools();
    }
    if (evidence.expect().capacity() != null
        && evidence.isReplica()
        && !evidence.workload().carrier().isBroker()) {
      list.accept(
          "bounded-admission",
          "tasks that a replica took over from another, which do not count against its capacity");
    }
    if (evidence.expect().recovery() != null) {
      list.accept("recovers", "whether more of the capacity came back than the later load needed");
    }
    new OutcomeTiming(evidence).unseen().ifPresent(why -> list.accept("outcome-timing", why));
  }

  private void ofRun() {
    new SchedulesAlive(evidence).blindSpot().ifPresent(why -> list.accept("schedules-alive", why));
    if (!evidence.probe().schedules().isEmpty()) {
      list.accept(
          "schedules-alive",
          "a loop that sleeps, and other periodic work that the probe does not see");
    }
    History history = evidence.history();
    long untied = history.calls().stream().filter(call -> call.task() == Task.NONE).count();
    if (untied > 0) {
      list.accept(
          "context-propagated",
          Words.count(untied, "call")
              + " had no task's id in the URL or body, so the header could not be judged");
    }
    Plan.Ending stop = history.plan().stop();
    if (stop != null && !stop.leftOut().isEmpty()) {
      list.accept("manifest", "not applied: " + String.join("; ", stop.leftOut()));
    }
    new ServesWhileTerminating(evidence)
        .blindSpot()
        .ifPresent(why -> list.accept("serves-while-terminating", why));
    Plan.Rollout rollout = history.plan().rollout();
    if (rollout != null && rollout.version() != null) {
      list.accept(
          "exit-in-grace", "how the new version stops under load. To see, make it the target");
    }
    history.plan().composeUnseen().forEach(why -> list.accept("compose", why));
  }

  private String repeats() {
    if (evidence.expect().duplicates()) {
      return "expect.duplicates allows them";
    }
    if (!NoPhantomWork.seesRepeats(evidence)) {
      return "this source of outcomes cannot show a task that was done again. Add outcomes.once";
    }
    History history = evidence.history();
    Exit exit = history.lives().get(history.lives().size() - 1).exit();
    long until =
        exit != null && !history.replicated() ? exit.at() : history.timeOf(Mark.Kind.ENDED);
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

  private void streams() {
    Plan.Load load = evidence.workload();
    if (load.carrier() == Carrier.WEBSOCKET && load.sight().kind() == Sight.Kind.RESPONSE) {
      list.accept(
          "stream-ends",
          "a WebSocket that was closed properly counted as completed, whatever it had been sent. To"
              + " ask for a message, set outcomes.response.contains");
    }
    long count = evidence.tasks(task -> task.trouble() == Task.Trouble.STREAMED).count();
    if (count > 0) {
      list.accept(
          "stream-ends",
          Words.count(count, "task")
              + " got a stream, which may have ended early. Say how a whole one ends, as in"
              + " outcomes: {response: {ends-with: '[DONE]'}}");
    }
  }

  private void handedBack() {
    long left = evidence.tasks(State.HANDED_BACK).count();
    History history = evidence.history();
    if (left > 0 && history.plan().stop() != null && history.restarted() == NEVER) {
      list.accept(
          "resumption",
          Words.were(left, "task") + " handed back, and the target was not started again");
    }
    long rejected =
        evidence
            .tasks(Answer.REJECTED)
            .filter(task -> evidence.ledger().state(task) == State.HANDED_BACK)
            .count();
    if (rejected > 0) {
      list.accept(
          "no-phantom-work",
          Words.were(rejected, "rejected task")
              + " left on record as handed back, and may yet be done");
    }
  }

  private void helperPools() {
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
    if (!pools.isEmpty()) {
      list.accept(
          "pool-terminated",
          String.join(" and ", pools)
              + " also ran jobs for the tasks. To judge one, name it in expect.pool");
    }
  }

  private void failuresUnderFaults() {
    Ledger ledger = evidence.ledger();
    int[] failed =
        evidence
            .tasks(State.FAILED)
            .filter(task -> evidence.faultBetween(ledger.task(task).sent(), ledger.finished(task)))
            .toArray();
    long late =
        Arrays.stream(failed).filter(task -> ledger.finished(task) >= evidence.signal()).count();
    String byStop =
        ". The stop may have failed " + late + " of them; end the fault before it to see";
    if (failed.length > 0) {
      list.accept(
          "tasks-succeed",
          "whether a fault is why %s failed while it was on%s"
              .formatted(Words.count(failed.length, "task"), late == 0 ? "" : byStop));
    }
  }
}
