package dev.lastcall.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lastcall.check.Judge;
import dev.lastcall.history.History;
import dev.lastcall.verdict.Finding;
import dev.lastcall.verdict.Judgement;
import dev.lastcall.verdict.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * A folder that a real run left: the demo in containers, with the defect ignore-never-started.
 * Users keep such folders, so change the code to suit it, never the other way round.
 */
class FormatOneTest {
  private static final Path SAVED = Path.of("src/test/resources/format-1");

  @TempDir Path folder;

  @Test
  void opensWhole() throws IOException {
    HistoryFile.write(folder, HistoryFile.read(SAVED));
    assertThat(json(folder)).isEqualTo(json(SAVED));
  }

  @Test
  void isJudgedAsItWas() throws IOException {
    History history = HistoryFile.read(SAVED);
    Judgement judgement = Judge.judge(history);
    assertThat(judgement.findings())
        .filteredOn(finding -> finding.verdict().compareTo(Verdict.PASS) > 0)
        .extracting(Finding::check)
        .containsExactly("no-lost-tasks");
    assertThat(TerminalReport.render(history, judgement))
        .contains(
            "FAIL sigterm-while-saturated on the container runtime",
            "620 tasks: 125 accepted, 495 rejected",
            "21 completed, 0 failed, 4 handed back, 100 lost",
            "4 tasks interrupted",
            "m4f9-26",
            "margin 3.79 s");
    Files.copy(SAVED.resolve("target.log"), folder.resolve("target.log"));
    assertThat(Files.readString(Stories.report(folder, history).resolve("report.html")))
        .contains("Handed back 4 tasks");
  }

  private static String json(Path runFolder) throws IOException {
    try (var in = new GZIPInputStream(Files.newInputStream(runFolder.resolve(HistoryFile.NAME)))) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }
}
