package dev.lastcall.report;

import dev.lastcall.report.figures.Figures;
import dev.lastcall.report.write.Markdown;
import dev.lastcall.verdict.Finding;
import dev.lastcall.verdict.Verdict;
import java.util.List;

/** {@code summary.md}, for a pull request or a CI job's summary. */
record MarkdownReport(Figures run) {
  List<String> problems() {
    return run.problems().stream()
        .map(each -> Markdown.block(TerminalReport.render(each).strip()))
        .toList();
  }

  List<Finding> checks() {
    return run.judgement().findings().stream().filter(f -> f.verdict() != Verdict.SKIPPED).toList();
  }

  String repeat() {
    return Markdown.block(run.history().provenance().repeat());
  }
}
