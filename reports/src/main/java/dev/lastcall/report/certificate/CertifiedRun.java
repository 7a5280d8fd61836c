package dev.lastcall.report.certificate;

import static dev.lastcall.history.Micros.NEVER;

import dev.lastcall.history.Exit;
import dev.lastcall.history.History;
import dev.lastcall.history.Life;
import dev.lastcall.history.Mark;
import dev.lastcall.history.Micros;
import dev.lastcall.history.Plan;
import dev.lastcall.report.figures.Figures;
import dev.lastcall.report.figures.GraceBudget;
import dev.lastcall.verdict.Judgement;
import dev.lastcall.verdict.NotChecked;
import dev.lastcall.verdict.Verdict;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One passing run.
 *
 * @param folder relative to the certificate
 * @param signal when the stop or the rollout really began, or {@link Micros#NEVER}
 * @param budget null if the scenario has no stop. Among replicas, that of the slowest to exit
 * @param checks each check's verdict, by its id
 */
public record CertifiedRun(
    int number,
    String folder,
    long signal,
    @Nullable GraceBudget budget,
    Map<String, Verdict> checks,
    List<NotChecked> notChecked) {

  /** Keeps the little that a certificate needs, so that the history can be dropped. */
  public static CertifiedRun of(int number, String folder, History history, Judgement judgement) {
    Map<String, Verdict> checks = new LinkedHashMap<>();
    judgement.findings().forEach(finding -> checks.put(finding.check(), finding.verdict()));
    List<GraceBudget> budgets =
        history.replicated()
            ? history.lives().stream().flatMap(life -> budget(history, life).stream()).toList()
            : Figures.of(history, judgement).budget().stream().toList();
    // With a surge, the first replica is not stopped until a new one is ready.
    long signal =
        budgets.stream()
            .mapToLong(GraceBudget::began)
            .reduce(history.timeOf(Mark.Kind.ROLLOUT_BEGAN), Math::min);
    return new CertifiedRun(
        number,
        folder,
        signal,
        budgets.stream().max(Comparator.comparingLong(GraceBudget::used)).orElse(null),
        checks,
        judgement.notChecked());
  }

  private static Optional<GraceBudget> budget(History history, Life life) {
    Plan.Ending stop = history.plan().stop();
    Exit exit = life.exit();
    long began = Math.min(life.terminating(), life.signal());
    return stop == null || exit == null || exit.at() < began
        ? Optional.empty()
        : Optional.of(
            new GraceBudget(
                began,
                Micros.micros(stop.grace()),
                exit.at() - began,
                life.killed() == NEVER,
                List.of()));
  }
}
