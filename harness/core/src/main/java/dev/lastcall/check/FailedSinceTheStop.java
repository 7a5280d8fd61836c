package dev.lastcall.check;

import dev.lastcall.history.AppliedFault;
import dev.lastcall.history.Ledger;
import dev.lastcall.scenario.State;
import dev.lastcall.scenario.Words;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * Tasks that a replica in service failed once another was stopped or started. A fault excuses them,
 * but one that had only slowed every task until then is an unlikely reason.
 */
record FailedSinceTheStop(Evidence evidence) {
  Optional<Result> doubt(int[] failed, long allowed) {
    Ledger ledger = evidence.ledger();
    int[] inService =
        Arrays.stream(failed)
            .filter(
                task ->
                    ledger.finished(task) < evidence.signal() || !ledger.finishedInFirstLife(task))
            .toArray();
    return !evidence.isReplica() || inService.length <= allowed || !harmless(evidence.run())
        ? Optional.empty()
        : Optional.of(
            Result.inconclusive(
                    Words.count(inService.length, "task")
                        + " failed once the stop had begun, under a fault that had failed none"
                        + " before",
                    "See target.log for why. To be sure of the cause, end the fault before the"
                        + " stop.")
                .detail(evidence.examples(inService)));
  }

  private static boolean harmless(Evidence run) {
    long began = run.stopBegan();
    List<AppliedFault> faults =
        run.history().faults().stream().filter(fault -> fault.ended() >= began).toList();
    long allOn = faults.stream().mapToLong(AppliedFault::began).max().orElse(began);
    return faults.stream().allMatch(AppliedFault::slowsAllAlike)
        && run.tasks(State.FAILED).allMatch(task -> run.ledger().finished(task) >= began)
        && run.tasks(State.COMPLETED)
            .anyMatch(
                task -> run.task(task).sent() >= allOn && run.ledger().finished(task) < began);
  }
}
