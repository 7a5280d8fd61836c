package dev.lastcall.check;

import dev.lastcall.history.Answer;
import dev.lastcall.history.Job;
import dev.lastcall.history.Sight;
import dev.lastcall.scenario.State;
import dev.lastcall.scenario.Words;
import dev.lastcall.verdict.Loss;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Every accepted task has an outcome, and no other witness contradicts it. */
record NoLostTasks(Evidence evidence) implements Check {
  static final Result NOTHING_ACCEPTED =
      Result.inconclusive(
          "nothing was accepted",
          "Start with a load that the target can take, and check submit.accepted.");

  private static final Pattern SENTENCE_END = Pattern.compile("(?<=\\.) (?=[A-Z])");

  @Override
  public Optional<String> off() {
    return evidence.history().plan().workloads().stream()
            .allMatch(load -> load.sight().kind() == Sight.Kind.RESPONSE && !load.sight().once())
        ? Optional.of(
            "the reply is the outcome, so a task that is dropped shows under explicit-answers")
        : Optional.empty();
  }

  @Override
  public Result judge() {
    long accepted = evidence.tasks(Answer.ACCEPTED).count();
    Losses losses = new Losses(evidence);
    List<Loss> causes = losses.byCause();
    if (!causes.isEmpty()) {
      return failure(causes, accepted)
          .details(losses.doubts().stream().map(doubt -> "besides, " + doubt.headline()).toList())
          .stacks(losses.stacks());
    }
    List<Result> doubts = new ArrayList<>(losses.doubts());
    long waiting = evidence.tasks(State.HANDED_BACK).count();
    if (waiting > 0 && evidence.history().plan().stop() == null) {
      doubts.add(
          Result.inconclusive(
              "%s of %s accepted tasks are recorded as handed back, though the target was never stopped"
                  .formatted(waiting, accepted),
              "Raise settle if they are only slow; otherwise find what blocks them."));
    }
    List<Evidence> workloads = evidence.byWorkload();
    for (Evidence workload : workloads) {
      List<Result> own = new ArrayList<>(new CrossExamination(workload).doubts());
      new Acknowledgements(workload).doubt().ifPresent(own::add);
      if (workload.tasks(Answer.ACCEPTED).findAny().isEmpty()) {
        own.add(NOTHING_ACCEPTED);
      }
      String whose = "workload \"" + workload.workload().name() + "\"";
      own.forEach(doubt -> doubts.add(workloads.size() > 1 ? doubt.about(whose) : doubt));
    }
    return doubts.isEmpty()
        ? new InFlight(evidence)
            .guard(Result.pass("all " + accepted + " accepted tasks have an outcome"))
        : Result.worst(doubts);
  }

  private Result failure(List<Loss> losses, long accepted) {
    int[] lost =
        losses.stream().flatMap(l -> l.tasks().stream()).mapToInt(i -> i).sorted().toArray();
    List<String> fixes = new ArrayList<>(losses.stream().map(Loss::fix).distinct().toList());
    if (fixes.size() > 1) {
      fixes.remove(LeftAtExit.BLOCKED);
    }
    if (Arrays.stream(lost).anyMatch(this::unrecordable)) {
      fixes.add(
          "This source of outcomes has no states, so it cannot show a failure that the target did"
              + " record.");
    }
    boolean handedBack = Arrays.stream(lost).anyMatch(t -> evidence.ledger().state(t) != null);
    return Result.fail(
            "%s of %s accepted tasks %s"
                .formatted(
                    lost.length, accepted, handedBack ? "were never finished" : "have no outcome"),
            eachSentenceOnce(fixes))
        .details(losses.stream().map(loss -> Words.some(loss.tasks().size(), loss.how())).toList())
        .detail(evidence.examples(lost));
  }

  /** The advice for two causes may share a part. */
  private static String eachSentenceOnce(List<String> fixes) {
    return fixes.stream()
        .flatMap(SENTENCE_END::splitAsStream)
        .distinct()
        .collect(Collectors.joining(" "));
  }

  /**
   * Whether a task ran to some end under a fault, and its source could only have shown a success.
   */
  private boolean unrecordable(int task) {
    Sight sight = evidence.ledger().workload(task).sight();
    return !sight.states()
        && !sight.byReply()
        && sight.kind() != Sight.Kind.UNKNOWN
        && evidence.faultBetween(evidence.task(task).sent(), evidence.end())
        && evidence.work(task).stream().allMatch(job -> job.fate() == Job.Fate.RETURNED);
  }
}
