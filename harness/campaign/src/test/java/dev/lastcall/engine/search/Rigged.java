package dev.lastcall.engine.search;

import dev.lastcall.files.read.ScenarioReader;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.verdict.Finding;
import dev.lastcall.verdict.Judgement;
import dev.lastcall.verdict.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Scenarios and verdicts for testing the searches without starting anything. */
final class Rigged {
  private Rigged() {}

  static Scenario scenario(Path folder, String timeline) throws IOException {
    String fixed =
        """
        target: {command: [serve, '${port}']}
        dependencies: {storage: {http: {}}, db: {postgres: {}}}
        submit: {path: /jobs}
        outcomes: response
        """;
    return ScenarioReader.read(Files.writeString(folder.resolve("s.yaml"), fixed + timeline));
  }

  static Attempt ends(Verdict verdict, String check, String headline) {
    return with(new Finding(check, verdict, headline, List.of(), List.of(), "", false));
  }

  static Attempt tooEasy(String check, String headline) {
    return with(new Finding(check, Verdict.INCONCLUSIVE, headline, List.of(), List.of(), "", true));
  }

  private static Attempt with(Finding finding) {
    return new Attempt(new Judgement(List.of(finding), List.of(), List.of()), Path.of("run"));
  }

  static Attempt failsIf(boolean fails) {
    return ends(fails ? Verdict.FAIL : Verdict.PASS, "no-lost-tasks", "");
  }
}
