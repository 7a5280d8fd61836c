package dev.lastcall.report.certificate;

import dev.lastcall.history.Build;
import dev.lastcall.history.History;
import dev.lastcall.history.Mark;
import dev.lastcall.history.Micros;
import dev.lastcall.history.Plan;
import dev.lastcall.report.figures.Figures;
import dev.lastcall.report.figures.GraceBudget;
import dev.lastcall.report.figures.Tested;
import dev.lastcall.verdict.Judgement;
import dev.lastcall.verdict.NotChecked;
import dev.lastcall.verdict.Verdict;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One passing run.
 *
 * @param folder relative to the certificate
 * @param signal when the stop or the rollout really began, or {@link Micros#NEVER}
 * @param budget null if the scenario has no stop. Among replicas, the longest under load
 * @param checks each check's verdict, by its id
 */
public record CertifiedRun(
    int number,
    String folder,
    long signal,
    @Nullable GraceBudget budget,
    Map<String, Verdict> checks,
    List<NotChecked> notChecked,
    TaskCounts tasks,
    Plan.Description words,
    Build build,
    Terms terms) {

  /** Keeps the little that a certificate needs, so that the history can be dropped. */
  public static CertifiedRun of(int number, String folder, History history, Judgement judgement) {
    Map<String, Verdict> checks = new LinkedHashMap<>();
    judgement.findings().forEach(finding -> checks.put(finding.check(), finding.verdict()));
    Figures figures = Figures.of(history, judgement);
    return new CertifiedRun(
        number,
        folder,
        signalOf(figures),
        figures.budget().orElse(null),
        checks,
        judgement.notChecked(),
        TaskCounts.of(figures.tally()),
        Tested.of(figures),
        Objects.requireNonNullElse(history.provenance().build(), Build.UNRECORDED),
        Terms.of(history));
  }

  /** When the stop or the rollout really began, or {@link Micros#NEVER}. */
  public static long signalOf(Figures run) {
    // With a surge, the first replica is not stopped until a new one is ready.
    return run.budgets().stream()
        .mapToLong(GraceBudget::began)
        .reduce(run.history().timeOf(Mark.Kind.ROLLOUT_BEGAN), Math::min);
  }
}
