package dev.lastcall.report;

import dev.lastcall.history.History;
import dev.lastcall.report.figures.Figures;
import dev.lastcall.report.write.Text;
import dev.lastcall.verdict.Finding;
import dev.lastcall.verdict.Judgement;
import dev.lastcall.verdict.Verdict;

/** The verdict as a terminal or a failed test shows it. */
public final class TerminalReport {
  private TerminalReport() {}

  /** Lines that each end in a line feed and hold no other control character than tabs. */
  public static String render(History history, Judgement judgement) {
    Figures run = Figures.of(history, judgement);
    StringBuilder out = new StringBuilder();
    // What is wrong comes last, where a terminal leaves it in view.
    run.judgement().findings(Verdict.PASS).forEach(finding -> out.append(render(finding)));
    run.notChecked().forEach(line -> out.append("NOT CHECKED " + Text.line(line) + "\n"));
    run.problems().forEach(finding -> out.append(render(finding)));
    out.append('\n')
        .append(judgement.verdict().name() + " " + Text.line(history.plan().name()))
        .append(" on the " + Text.line(history.provenance().runtime()) + " runtime\n");
    run.overview().forEach(line -> out.append("  ").append(Text.line(line)).append('\n'));
    return out.toString();
  }

  /** Every line but the first is indented, so that the target's text cannot pose as a verdict. */
  static String render(Finding finding) {
    String message = Text.printable(finding.message()).replace("\n", "\n  ");
    return finding.verdict().name() + " " + finding.check() + ": " + message + "\n";
  }
}
