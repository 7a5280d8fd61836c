package dev.lastcall.verdict;

import java.util.List;

/**
 * The result of judging a history.
 *
 * @param findings one for every check, the skipped ones too
 * @param losses the lost tasks by cause, the largest group first. Work that was still progressing
 *     when the run ended is not among them.
 * @param notChecked what the verdict says nothing of
 */
public record Judgement(List<Finding> findings, List<Loss> losses, List<NotChecked> notChecked) {

  /** The worst finding's verdict; inconclusive if no check was on. */
  public Verdict verdict() {
    Verdict worst = findings.stream().map(Finding::verdict).reduce(Verdict.SKIPPED, Verdict::worse);
    return worst == Verdict.SKIPPED ? Verdict.INCONCLUSIVE : worst;
  }

  /** The finding of the check with this id. */
  public Finding finding(String check) {
    return findings.stream()
        .filter(finding -> finding.check().equals(check))
        .findFirst()
        .orElseThrow(() -> new IllegalArgumentException("There is no check \"" + check + "\""));
  }

  /** The indexes of the lost tasks, ascending. */
  public List<Integer> lost() {
    return losses.stream().flatMap(loss -> loss.tasks().stream()).sorted().toList();
  }

  /** The findings with one verdict, in the order of the checks. */
  public List<Finding> findings(Verdict verdict) {
    return findings.stream().filter(finding -> finding.verdict() == verdict).toList();
  }
}
