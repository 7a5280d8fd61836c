package dev.lastcall.report.page;

import static dev.lastcall.history.Micros.NEVER;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.lastcall.check.Holders;
import dev.lastcall.history.Exit;
import dev.lastcall.history.Job;
import dev.lastcall.history.Ledger;
import dev.lastcall.history.Task;
import dev.lastcall.report.figures.Ending;
import dev.lastcall.report.figures.Figures;
import dev.lastcall.report.write.Json;
import dev.lastcall.report.write.Text;
import dev.lastcall.scenario.Words;
import dev.lastcall.verdict.Loss;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Tasks that were lost in one way.
 *
 * @param lives for {@code lost.js}: each task as its id, then pairs of a step's index and its time
 *     in milliseconds. The script builds only the rows in view.
 * @param leftOut how many tasks are not in {@code lives}
 */
record LostTasks(String headline, String fix, String lives, String leftOut) {
  private static final int MOST_LIVES = 100_000;

  private record Step(long at, String what) {}

  static List<LostTasks> of(Figures run) {
    List<Loss> losses = run.judgement().losses();
    int most = run.tally().of(Ending.LOST) <= MOST_LIVES ? MOST_LIVES : MOST_LIVES / losses.size();
    return losses.stream().map(loss -> of(run, loss, most)).toList();
  }

  private static LostTasks of(Figures run, Loss loss, int most) {
    ObjectNode json = Json.object();
    ArrayNode lives = json.putArray("tasks");
    Map<String, Integer> steps = new LinkedHashMap<>();
    for (int task : loss.tasks().subList(0, Math.min(most, loss.tasks().size()))) {
      ArrayNode life = lives.addArray().add(Text.line(run.ledger().task(task).id()));
      for (Step step : life(run, task)) {
        life.add(steps.computeIfAbsent(step.what(), what -> steps.size()))
            .add(Math.round(step.at() / 1000.0));
      }
    }
    steps.keySet().stream().map(Text::line).forEach(json.putArray("steps")::add);
    int leftOut = loss.tasks().size() - lives.size();
    return new LostTasks(
        Words.some(loss.tasks().size(), loss.how()),
        loss.fix(),
        json.toString(),
        leftOut == 0 ? "" : Words.count(leftOut, "more task"));
  }

  private static List<Step> life(Figures run, int task) {
    List<Step> steps = new ArrayList<>();
    run.parts().stream()
        .filter(part -> part.own(task) != Task.NONE)
        .limit(1)
        .forEach(part -> steps.addAll(inOneLife(part.ledger(), part.own(task))));
    if (run.history().replicated()) {
      steps.addAll(0, holders(run.ledger(), task));
    }
    return steps.stream()
        .filter(step -> step.at() != NEVER)
        .sorted(Comparator.comparingLong(Step::at))
        .toList();
  }

  private static List<Step> holders(Ledger ledger, int task) {
    boolean message = ledger.workload(task).carrier().isBroker();
    List<Step> steps = new ArrayList<>();
    for (Holders.Held held : new Holders(ledger).of(task)) {
      String sure = message || !steps.isEmpty() ? "taken by " : "dealt to ";
      String how = held.sure() ? sure : "named in the log of ";
      steps.add(new Step(held.at(), how + ledger.history().nameOf(held.life())));
    }
    return steps;
  }

  private static List<Step> inOneLife(Ledger ledger, int index) {
    Task task = ledger.task(index);
    List<Step> steps = new ArrayList<>();
    steps.add(new Step(task.sent(), "sent"));
    steps.add(
        new Step(
            task.answered(),
            "accepted with " + ledger.workload(index).carrier().status(task.status())));
    Exit exit = ledger.history().firstLife().exit();
    for (Job job : ledger.jobs(index)) {
      steps.add(new Step(job.submitted(), "offered to \"" + ledger.pool(job).name() + "\""));
      steps.add(new Step(job.started(), "started"));
      steps.add(new Step(job.interrupted(), "interrupted"));
      steps.add(
          new Step(job.ended() == NEVER && exit != null ? exit.at() : job.ended(), fate(job)));
    }
    ledger
        .outcomes(index)
        .forEach(
            outcome -> steps.add(new Step(outcome.seen(), "seen as " + Words.of(outcome.state()))));
    return steps;
  }

  private static String fate(Job job) {
    return job.error() == null
        ? fate(job.fate())
        : String.format(Locale.ROOT, "%s: %.200s", fate(job.fate()), job.error());
  }

  static String fate(Job.Fate fate) {
    return switch (fate) {
      case QUEUED -> "still queued at the end";
      case RUNNING -> "still running at the end";
      case RETURNED -> "returned";
      case THREW -> "threw";
      case DRAINED -> "taken off the queue by shutdownNow()";
      case CANCELLED -> "cancelled";
      case EVICTED -> "pushed out of the queue";
      case REFUSED -> "refused";
      case DISCARDED -> "discarded by the policy";
      case DROPPED_AFTER_SHUTDOWN -> "dropped after shutdown";
      case CALLER_RAN -> "run by the caller";
      case HANDLED -> "given to the rejection handler";
    };
  }
}
