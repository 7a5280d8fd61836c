package dev.lastcall.check;

import dev.lastcall.history.Answer;
import dev.lastcall.history.Job;
import dev.lastcall.history.Plan;
import dev.lastcall.scenario.State;
import dev.lastcall.scenario.Words;
import dev.lastcall.verdict.Loss;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Every accepted task has an outcome. */
final class NoLostTasks implements Check {
  static final String ID = "no-lost-tasks";

  @Override
  public String id() {
    return ID;
  }

  @Override
  public boolean perWorkload() {
    return false;
  }

  @Override
  public Result judge(Evidence evidence) {
    long accepted = evidence.tasks(Answer.ACCEPTED).count();
    List<Loss> losses = Losses.of(evidence);
    if (!losses.isEmpty()) {
      return failure(evidence, losses, accepted);
    }
    long owed = evidence.tasks().filter(evidence.ledger()::owed).count();
    if (owed > 0) {
      return Result.inconclusive(
          "%s of %s accepted tasks have no outcome yet, and work was still progressing"
              .formatted(owed, accepted),
          "Raise settle, or lower the load.");
    }
    long waiting =
        evidence
            .tasks(Answer.ACCEPTED)
            .filter(task -> evidence.ledger().state(task) == State.HANDED_BACK)
            .count();
    if (waiting > 0 && evidence.history().plan().stop() == null) {
      return Result.inconclusive(
          "%s of %s accepted tasks are recorded as handed back, though the target was never stopped"
              .formatted(waiting, accepted),
          "Raise settle if they are only slow; otherwise find what blocks them.");
    }
    List<Plan.Load> workloads = evidence.history().plan().workloads();
    for (int i = 0; i < workloads.size(); i++) {
      if (Evidence.ofWorkload(evidence.ledger(), i).tasks(Answer.ACCEPTED).findAny().isEmpty()) {
        Result empty =
            Result.inconclusive(
                "nothing was accepted",
                "Start with a load that the target can take, and check submit.accepted.");
        return workloads.size() > 1 ? empty.about(workloads.get(i).name()) : empty;
      }
    }
    Result pass = Result.pass("all " + accepted + " accepted tasks have an outcome");
    return EarlyOutcomes.doubt(evidence).orElseGet(() -> InFlight.guard(evidence, pass));
  }

  private static Result failure(Evidence evidence, List<Loss> losses, long accepted) {
    int[] lost =
        losses.stream().flatMap(l -> l.tasks().stream()).mapToInt(i -> i).sorted().toArray();
    List<String> fixes = new ArrayList<>(losses.stream().map(Loss::fix).distinct().toList());
    if (fixes.size() > 1) {
      fixes.remove(LeftAtExit.BLOCKED);
    }
    boolean handedBack = Arrays.stream(lost).anyMatch(t -> evidence.ledger().state(t) != null);
    return Result.fail(
            "%s of %s accepted tasks %s"
                .formatted(
                    lost.length, accepted, handedBack ? "were never finished" : "have no outcome"),
            String.join(" ", fixes))
        .details(losses.stream().map(loss -> Words.some(loss.tasks().size(), loss.how())).toList())
        .detail(evidence.examples(lost))
        .stacks(
            PoolView.stacks(
                evidence.history().probe(),
                job ->
                    job.fate() == Job.Fate.RUNNING
                        && job.started() < evidence.signal()
                        && Arrays.binarySearch(lost, job.task()) >= 0));
  }
}
