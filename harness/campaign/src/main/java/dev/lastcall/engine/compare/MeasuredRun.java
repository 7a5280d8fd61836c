package dev.lastcall.engine.compare;

import dev.lastcall.history.Answer;
import dev.lastcall.history.History;
import dev.lastcall.history.Plan;
import dev.lastcall.history.Task;
import dev.lastcall.report.certificate.CertifiedRun;
import dev.lastcall.report.figures.Figures;
import dev.lastcall.report.figures.GraceBudget;
import dev.lastcall.verdict.Finding;
import dev.lastcall.verdict.Judgement;
import dev.lastcall.verdict.Verdict;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The little of a run that a comparison needs, so that its history can be dropped.
 *
 * @param label the name of its folder
 * @param stop null if it had none
 * @param offered how many tasks were due before the signal. They are the first of the load
 * @param rejected which of those were rejected before it
 * @param heldUp for how long the harness or a dependency stood still during the shutdown
 */
record MeasuredRun(
    String label,
    boolean aimed,
    Plan.@Nullable Ending stop,
    Verdict verdict,
    List<Finding> findings,
    int lost,
    int offered,
    BitSet rejected,
    @Nullable GraceBudget budget,
    long heldUp) {

  static MeasuredRun of(String label, boolean aimed, Figures figures) {
    History history = figures.history();
    Judgement judgement = figures.judgement();
    GraceBudget budget = figures.budget().orElse(null);
    long signal = CertifiedRun.signalOf(figures);
    List<Task> tasks = history.tasks();
    BitSet rejected = new BitSet();
    int offered = 0;
    for (; offered < tasks.size() && tasks.get(offered).due() < signal; offered++) {
      Task task = tasks.get(offered);
      rejected.set(offered, task.answer() == Answer.REJECTED && task.answered() < signal);
    }
    return new MeasuredRun(
        label,
        aimed,
        history.plan().stop(),
        judgement.verdict(),
        judgement.findings(),
        judgement.lost().size(),
        offered,
        rejected,
        budget,
        budget == null ? 0 : heldUp(history, budget.began(), budget.began() + budget.used()));
  }

  private static long heldUp(History history, long from, long to) {
    return history.pauses().stream()
        .mapToLong(span -> Math.max(0, Math.min(to, span.to()) - Math.max(from, span.from())))
        .sum();
  }

  Finding finding(String check) {
    return findings.stream().filter(it -> it.check().equals(check)).findFirst().orElseThrow();
  }

  /** Whether its figures count: it was not aimed, and it did what its scenario says. */
  boolean sampled() {
    return !aimed && finding("run-valid").verdict() == Verdict.PASS;
  }

  /** Equal for runs that were to be stopped at the same moment of the load, or not at all. */
  Optional<Plan.Ending> moment() {
    return Conditions.essence(stop);
  }

  /** How many of the load's first tasks it rejected. */
  int rejectedOf(int first) {
    return rejected.get(0, first).cardinality();
  }
}
