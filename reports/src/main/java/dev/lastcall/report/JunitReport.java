package dev.lastcall.report;

import static dev.lastcall.history.Micros.NEVER;

import dev.lastcall.history.Mark;
import dev.lastcall.report.figures.Figures;
import dev.lastcall.report.write.Text;
import dev.lastcall.scenario.Words;
import dev.lastcall.verdict.Finding;
import dev.lastcall.verdict.Verdict;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/**
 * {@code junit.xml}: a test case for each check. An inconclusive check is an error, so it is red.
 */
record JunitReport(
    String scenario,
    List<Case> cases,
    long failures,
    long errors,
    long skipped,
    String time,
    String output) {

  record Case(Finding finding, String type, String headline, boolean red) {
    static Case of(Finding finding) {
      boolean red = finding.verdict().compareTo(Verdict.PASS) > 0;
      return new Case(finding, Words.of(finding.verdict()), Text.line(finding.headline()), red);
    }

    String element() {
      return switch (finding.verdict()) {
        case PASS -> "";
        case SKIPPED -> "skipped";
        case INCONCLUSIVE -> "error";
        case FAIL -> "failure";
      };
    }
  }

  static JunitReport of(Figures run) {
    List<Finding> cases = new ArrayList<>(run.judgement().findings());
    if (run.judgement().verdict() != Verdict.PASS && run.problems().isEmpty()) {
      cases.add(
          new Finding(
              "run", Verdict.INCONCLUSIVE, "no check was on", List.of(), List.of(), "", false));
    }
    List<Verdict> verdicts = cases.stream().map(Finding::verdict).toList();
    long ended = run.history().timeOf(Mark.Kind.ENDED);
    List<String> output = new ArrayList<>(run.overview());
    run.notChecked().forEach(line -> output.add("not checked: " + line));
    return new JunitReport(
        Text.line(run.history().plan().name()),
        cases.stream().map(Case::of).toList(),
        Collections.frequency(verdicts, Verdict.FAIL),
        Collections.frequency(verdicts, Verdict.INCONCLUSIVE),
        Collections.frequency(verdicts, Verdict.SKIPPED),
        String.format(Locale.ROOT, "%.3f", ended == NEVER ? 0 : ended / 1e6),
        String.join("\n", output));
  }
}
