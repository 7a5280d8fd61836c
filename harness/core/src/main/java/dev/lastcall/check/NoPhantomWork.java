package dev.lastcall.check;

import static dev.lastcall.history.Micros.NEVER;

import dev.lastcall.history.Answer;
import dev.lastcall.history.History;
import dev.lastcall.history.Ledger;
import dev.lastcall.history.Sighting;
import dev.lastcall.history.Task;
import dev.lastcall.scenario.State;
import dev.lastcall.scenario.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** No task that was turned away is done, and no task is done twice. */
record NoPhantomWork(Evidence evidence) implements Check {

  private static final String NO_WORK =
      "Do no work for a task that is turned away: its client will send it again.";

  @Override
  public Result judge() {
    List<Result> results = new ArrayList<>();
    int[] phantoms =
        evidence
            .tasks(task -> task.answer() == Answer.REJECTED || task.answer() == Answer.UNSENT)
            .filter(task -> !timesDone(task).isEmpty())
            .toArray();
    if (phantoms.length > 0) {
      results.add(
          Result.fail(
                  Words.were(phantoms.length, "rejected or unsent task")
                      + " completed all the same",
                  NO_WORK)
              .detail(evidence.examples(phantoms)));
    }
    long strays = unclaimed(evidence.history());
    if (strays > 0) {
      results.add(
          Result.fail(
              Words.were(strays, "task") + " completed under an id that no reply gave",
              evidence.history().restarted() == NEVER
                  ? NO_WORK
                  : "Either the restart gave saved tasks new ids, or work was done for tasks that"
                      + " were turned away. Keep each task's id, and do it once."));
    }
    boolean allowed = evidence.expect().duplicates();
    int[] repeated =
        evidence.tasks().filter(task -> !allowed && timesDone(task).size() > 1).toArray();
    if (repeated.length > 0) {
      results.add(repeats(repeated));
    }
    new NeverAcknowledged(evidence).problem().ifPresent(results::add);
    results.add(pass());
    return Result.worst(results);
  }

  static boolean seesRepeats(Evidence evidence) {
    return evidence.workload().sight().repeats() || evidence.workload().sight().once();
  }

  /** Claims only what the run could have shown. */
  private Result pass() {
    long rejected = evidence.tasks(Answer.REJECTED).count();
    List<String> claims = new ArrayList<>();
    if (rejected > 0
        && (!evidence.workload().synchronous() || evidence.workload().sight().once())) {
      claims.add("none of the " + Words.count(rejected, "rejected task") + " was completed");
    }
    if (seesRepeats(evidence) && !evidence.expect().duplicates()) {
      claims.add("no task was seen to complete twice");
    }
    return claims.isEmpty()
        ? Result.notChecked(
            "the outcomes could show no rejected task that was done, and no forbidden repeat")
        : Result.pass(String.join(", and ", claims));
  }

  private Result repeats(int[] repeated) {
    long restart = evidence.history().restarted();
    long again = Arrays.stream(repeated).filter(t -> timesDone(t).get(1) > restart).count();
    long unheard =
        Arrays.stream(repeated)
            .filter(t -> !evidence.ledger().sightings(t, Sighting.Kind.UNANSWERED).isEmpty())
            .count();
    Result failure =
        Result.fail(
                Words.were(repeated.length, "task") + " completed more than once",
                "Make the side effect idempotent, or set expect.duplicates if repeats are"
                    + " harmless.")
            .detailIf(again > 0, Words.some(again, "were repeated after the restart"))
            .detailIf(
                unheard > 0,
                "for %s, a call had reached the dependency and the target never heard the reply"
                    .formatted(unheard));
    boolean consumes = evidence.workload().carrier().isBroker();
    if (evidence.history().replicated()) {
      return new RepeatsByReplicas(evidence)
          .explain(repeated, failure)
          .detail(evidence.examples(repeated));
    }
    return (consumes ? new Acknowledgements(evidence).explainRepeats(repeated, failure) : failure)
        .detail(evidence.examples(repeated));
  }

  /** Completions under unknown ids, beyond those that tasks without a clear answer explain. */
  private static long unclaimed(History history) {
    return history.outcomes().stream().filter(outcome -> outcome.task() == Task.NONE).count()
        - history.tasks().stream()
            .filter(task -> task.answer() == Answer.UNKNOWN || task.answer() == Answer.ERRORED)
            .count();
  }

  /** When the task's work was done, each time, by the source that saw it most often. */
  List<Long> timesDone(int task) {
    Ledger ledger = evidence.ledger();
    List<Long> times = new ArrayList<>(2);
    ledger.outcomes(task).stream()
        .filter(each -> each.state() == State.COMPLETED)
        .forEach(each -> times.add(each.seen()));
    ledger.sightings(task, Sighting.Kind.UNANSWERED).forEach(call -> times.add(call.at()));
    Collections.sort(times);
    List<Sighting> once = ledger.sightings(task, Sighting.Kind.ONCE);
    return once.size() > times.size() ? once.stream().map(Sighting::at).toList() : times;
  }
}
