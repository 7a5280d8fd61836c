package dev.lastcall.engine.certify;

import static dev.lastcall.history.Micros.NEVER;
import static java.util.Objects.requireNonNull;

import dev.lastcall.history.Span;
import dev.lastcall.report.certificate.CertifiedRun;
import dev.lastcall.report.write.Text;
import dev.lastcall.scenario.Words;
import dev.lastcall.verdict.Finding;
import dev.lastcall.verdict.Judgement;
import dev.lastcall.verdict.Verdict;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The runs that withhold a certificate, and what to do about them. */
final class Objections {
  private static final int MOST_SHOWN = 10;

  private final List<String> objections = new ArrayList<>();
  private final Map<RunSeries, List<Long>> passedAt = new HashMap<>();
  private final Set<RunSeries> mistimed = new LinkedHashSet<>();
  private Verdict verdict = Verdict.PASS;
  private int runs;
  private int failures;

  void add(RunSeries series, CertifiedRun run, Path folder, Judgement judgement, String repeat) {
    if (judgement.verdict() == Verdict.PASS) {
      passedAt.computeIfAbsent(series, none -> new ArrayList<>()).add(run.signal());
    }
    if (judgement.verdict() == Verdict.INCONCLUSIVE && series.signal(run.number()).isPresent()) {
      mistimed.add(series);
    }
    String signal = run.signal() == NEVER ? "" : ", signal at " + Words.time(run.signal());
    add(series.name() + " run " + run.number() + signal, folder, judgement, repeat);
  }

  /** Adds any run, with the command that repeats it. */
  void add(String title, Path folder, Judgement judgement, String repeat) {
    runs++;
    verdict = verdict.worse(judgement.verdict());
    if (judgement.verdict() == Verdict.PASS) {
      return;
    }
    StringBuilder text = new StringBuilder(line(1, judgement.verdict() + " " + title));
    for (Finding finding : judgement.findings(judgement.verdict())) {
      text.append(line(2, finding.check() + ": " + finding.headline()));
      finding.details().forEach(detail -> text.append(line(3, detail)));
      text.append(finding.fix().isEmpty() ? "" : line(3, finding.fix()));
    }
    text.append(line(2, "to repeat it: " + repeat));
    text.append(line(2, folder.resolve("report.html").toString()));
    objections.add(
        judgement.verdict() == Verdict.FAIL ? failures++ : objections.size(), text.toString());
  }

  Verdict verdict() {
    return verdict;
  }

  String message() {
    String share = objections.size() + " of " + Words.count(runs, "run");
    StringBuilder text = new StringBuilder(line(0, "WITHHELD: " + share + " did not pass"));
    objections.stream().limit(MOST_SHOWN).forEach(text::append);
    if (objections.size() > MOST_SHOWN) {
      text.append(line(1, "and " + (objections.size() - MOST_SHOWN) + " more"));
    }
    mistimed.forEach(series -> text.append(line(1, advice(series))));
    return text.toString();
  }

  private String advice(RunSeries series) {
    Span window = requireNonNull(series.window()).span();
    var passed =
        passedAt.getOrDefault(series, List.of()).stream().mapToLong(at -> at).summaryStatistics();
    String moved =
        "Certifying moves the signal of " + series.name() + between(window.from(), window.to());
    return moved
        + ", and every check must have something to judge at each time. Keep tasks in flight"
        + " throughout, with a delay fault or a higher rate, or narrow the window with --from and"
        + " --until."
        + (passed.getCount() < 2
            ? ""
            : " Runs passed with signals" + between(passed.getMin(), passed.getMax()) + ".");
  }

  private static String between(long from, long to) {
    return " from " + Words.time(from) + " to " + Words.time(to);
  }

  private static String line(int depth, String text) {
    return "  ".repeat(depth) + Text.line(text) + "\n";
  }
}
