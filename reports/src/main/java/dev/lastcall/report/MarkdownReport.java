package dev.lastcall.report;

import dev.lastcall.history.Provenance;
import dev.lastcall.report.figures.Figures;
import dev.lastcall.report.write.Markdown;
import dev.lastcall.verdict.Finding;
import dev.lastcall.verdict.Verdict;

/** {@code summary.md}, for a pull request or a CI job's summary. */
final class MarkdownReport {
  private MarkdownReport() {}

  static String of(Figures run) {
    Provenance provenance = run.history().provenance();
    String name = Markdown.inline(run.history().plan().name());
    String ran = Markdown.inline(provenance.artifact() + " on the " + provenance.runtime());
    StringBuilder out = new StringBuilder("## " + run.judgement().verdict() + ": " + name + "\n\n");
    out.append("Ran " + ran + " runtime.\n\n");
    for (Finding problem : run.problems()) {
      out.append(Markdown.block(TerminalReport.render(problem).strip()) + "\n");
    }
    run.overview().forEach(line -> out.append("- " + Markdown.inline(line) + "\n"));
    out.append("\n### Checks\n\n");
    for (Finding finding : run.judgement().findings()) {
      if (finding.verdict() != Verdict.SKIPPED) {
        String line = Markdown.inline(finding.check() + ": " + finding.headline());
        out.append("- **" + finding.verdict() + "** " + line + "\n");
      }
    }
    out.append("\n### Not checked\n\n");
    run.notChecked().forEach(line -> out.append("- " + Markdown.inline(line) + "\n"));
    return out + "\nTo repeat the run:\n\n" + Markdown.block(provenance.repeat());
  }
}
