package dev.lastcall.check;

import dev.lastcall.history.Answer;
import dev.lastcall.history.History;
import dev.lastcall.history.Mark;
import dev.lastcall.history.Outcome;
import dev.lastcall.history.Task;
import dev.lastcall.scenario.State;
import dev.lastcall.scenario.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** No task that was turned away is completed, and no task is completed twice. */
final class NoPhantomWork implements Check {

  @Override
  public String id() {
    return "no-phantom-work";
  }

  @Override
  public Result judge(Evidence evidence) {
    List<Result> results = new ArrayList<>();
    int[] phantoms =
        evidence
            .tasks(task -> task.answer() == Answer.REJECTED || task.answer() == Answer.UNSENT)
            .filter(task -> !completions(evidence, task).isEmpty())
            .toArray();
    String fix = "Do no work for a task that is turned away: its client will send it again.";
    if (phantoms.length > 0) {
      results.add(
          Result.fail(
                  Words.were(phantoms.length, "rejected or unsent task")
                      + " completed all the same",
                  fix)
              .detail(evidence.examples(phantoms)));
    }
    long strays = unclaimed(evidence.history());
    if (strays > 0) {
      results.add(
          Result.fail(
              Words.were(strays, "task") + " completed under an id that no reply gave", fix));
    }
    int[] repeated = evidence.tasks().filter(t -> completions(evidence, t).size() > 1).toArray();
    if (repeated.length > 0 && !evidence.expect().duplicates()) {
      results.add(repeats(evidence, repeated));
    }
    results.add(
        Result.pass(
            "no rejected task was completed"
                + (repeated.length == 0 ? ", and none twice" : "; repeats are allowed")));
    return Result.worst(results);
  }

  private static Result repeats(Evidence evidence, int[] repeated) {
    long restart = evidence.history().timeOf(Mark.Kind.RESTARTED);
    long again =
        Arrays.stream(repeated)
            .filter(t -> completions(evidence, t).get(1).seen() > restart)
            .count();
    return Result.fail(
            Words.were(repeated.length, "task") + " completed more than once",
            "Make the side effect idempotent, or set expect.duplicates if repeats are harmless. If"
                + " outcomes matches two steps of one task, narrow it.")
        .details(
            again == 0 ? List.of() : List.of(Words.some(again, "were repeated after the restart")))
        .detail(evidence.examples(repeated));
  }

  /** Completions under unknown ids, beyond those that tasks without a clear answer explain. */
  private static long unclaimed(History history) {
    return history.outcomes().stream().filter(outcome -> outcome.task() == Task.NONE).count()
        - history.tasks().stream()
            .filter(task -> task.answer() == Answer.UNKNOWN || task.answer() == Answer.ERRORED)
            .count();
  }

  private static List<Outcome> completions(Evidence evidence, int task) {
    List<Outcome> outcomes = evidence.ledger().outcomes(task);
    outcomes.removeIf(outcome -> outcome.state() != State.COMPLETED);
    return outcomes;
  }
}
