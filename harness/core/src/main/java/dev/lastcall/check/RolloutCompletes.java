package dev.lastcall.check;

import static dev.lastcall.history.Micros.NEVER;

import dev.lastcall.history.Answer;
import dev.lastcall.history.Exit;
import dev.lastcall.history.History;
import dev.lastcall.history.Life;
import dev.lastcall.history.Mark;
import dev.lastcall.scenario.State;
import dev.lastcall.scenario.Words;
import dev.lastcall.verdict.Verdict;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Every replica is replaced, by one that serves, while the load goes on. */
record RolloutCompletes(Evidence evidence) implements Check {

  @Override
  public Optional<String> off() {
    return Check.unless(evidence.history().plan().rollout(), "stop.rollout");
  }

  @Override
  public Result judge() {
    History history = evidence.history();
    List<Result> failures =
        IntStream.range(0, history.lives().size())
            .filter(history::isReplacement)
            .mapToObj(this::failure)
            .flatMap(Optional::stream)
            .toList();
    if (!failures.isEmpty()) {
      return Result.worst(failures);
    }
    long began = history.timeOf(Mark.Kind.ROLLOUT_BEGAN);
    long ended = history.timeOf(Mark.Kind.ROLLOUT_ENDED);
    if (ended == NEVER) {
      return Result.inconclusive("the rollout did not reach its end", "See target.log.");
    }
    int[] later = evidence.tasks(task -> task.due() >= ended).toArray();
    if (later.length == 0) {
      return Result.inconclusive(
          "the load was too short: the rollout took until %s, and no task came after it"
              .formatted(Words.time(ended)),
          "End the load with a steady rate, which then goes on for as long as the rollout does.");
    }
    if (Arrays.stream(later).noneMatch(task -> evidence.ledger().state(task) == State.COMPLETED)) {
      return Result.inconclusive(
          "none of the "
              + Words.count(later.length, "task")
              + " that came after the rollout completed, so the new replicas were not seen to work",
          history.faults().isEmpty()
              ? "See target.log."
              : "End each fault before the rollout does, and see target.log.");
    }
    return Result.pass(
        "%s replaced in %s, and the new ones completed tasks"
            .formatted(
                Words.were(history.lives().size() / 2, "replica"), Words.time(ended - began)));
  }

  private Verdict byItself(long exit) {
    return evidence.pauses().countAtAnyLoad(LongStream.of(exit)).within(0);
  }

  private Optional<Result> failure(int index) {
    History history = evidence.history();
    Life life = history.lives().get(index);
    String name = history.nameOf(index);
    if (life.failedStart() != null) {
      Exit exit = life.exit();
      return Optional.of(
          Result.fail(
                  name + " never became ready, so the rollout ended",
                  "The new version must start beside the old one, on the data that it has written.")
              .details(life.failedStart().lines().toList())
              .judged(byItself(exit == null ? life.started() : exit.at())));
    }
    if (life.exit() != null
        && life.exit().at() < Math.min(life.signal(), history.timeOf(Mark.Kind.ROLLOUT_ENDED))) {
      return Optional.of(
          Result.fail(
                  name + " died after it had reported ready, so the rollout ended",
                  "See its lines in target.log.")
              .judged(byItself(life.exit().at())));
    }
    int[] offered =
        evidence
            .tasks(
                task -> task.life() == index && !evidence.faultBetween(task.due(), task.answered()))
            .toArray();
    boolean served =
        evidence.tasks(Answer.ACCEPTED).anyMatch(task -> evidence.task(task).life() == index);
    return offered.length == 0 || served
        ? Optional.empty()
        : Result.unless(
            evidence.pauses().countUnderLoad(evidence.answers(offered)).within(0),
            () ->
                Result.fail(
                    "%s reported ready, and accepted none of its %s"
                        .formatted(name, Words.count(offered.length, "task")),
                    RefusalCauses.READY_LATER));
  }
}
