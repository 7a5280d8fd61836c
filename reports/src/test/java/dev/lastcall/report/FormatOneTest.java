package dev.lastcall.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.lastcall.check.Judge;
import dev.lastcall.history.AppliedFault;
import dev.lastcall.history.History;
import dev.lastcall.history.Life;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.verdict.Finding;
import dev.lastcall.verdict.Judgement;
import dev.lastcall.verdict.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * A folder that a real run left: the demo in containers, with the defect ignore-never-started.
 * Users keep such folders, so change the code to suit it, never the other way round.
 */
class FormatOneTest {
  private static final Path SAVED = Path.of("src/test/resources/format-1");

  @TempDir Path folder;

  @Test
  void opensWhole() throws IOException {
    History history = HistoryFile.read(SAVED);
    HistoryFile.write(folder, history);
    assertThat(HistoryFile.read(folder)).isEqualTo(history);
    JsonNode old = json(SAVED);
    JsonNode now = json(folder);
    JsonNode life = now.at("/lives/0");
    assertThat(now.get("provenance"))
        .isEqualTo(((ObjectNode) old.get("provenance")).putNull("build"));
    Stream.of("tasks", "outcomes", "polls", "stalls", "calls")
        .forEach(table -> assertBeginWith(now.get(table), old.get(table), 99));
    Stream.of("pools", "jobs", "stacks", "schedules")
        .forEach(table -> assertBeginWith(life.get("probe").get(table), old.get(table), 99));
    assertBeginWith(now.get("faults"), old.get("faults"), 5);
    assertThat(history.faults()).allMatch(AppliedFault::touched);
    assertThat(life.at("/probe/received")).isEqualTo(old.get("received"));
    assertThat(life.at("/exit/at")).isEqualTo(old.at("/exit/at"));
    for (JsonNode mark : old.get("marks")) {
      String kind = mark.get(0).asText();
      assertThat(life.has(kind) ? List.of(life.get(kind)) : rowsOf(now.get("marks")))
          .contains(life.has(kind) ? mark.get(1) : ((ArrayNode) mark).add(Life.UNKNOWN));
    }
    JsonNode promised = old.at("/plan/workloads/0/expect");
    ObjectNode kept = (ObjectNode) now.at("/plan/workloads/0/expect");
    kept.set("errors", kept.at("/errors/max"));
    promised
        .fieldNames()
        .forEachRemaining(key -> assertThat(kept.get(key)).isEqualTo(promised.get(key)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "restart":false,     | ''                 | "restart" has
          "synchronous":false  | "synchronous":0    | "synchronous" has 0 in place of true or false
          "capacity":104,      | ''                 | "capacity" is missing
          ["delivered",        | ["arrived",        | "marks" has "arrived" in place of a known word
          "outcomes":[[0,      | "outcomes":[[620,  | "outcomes" has 620 in place of a number from -1 to 619
          ["m4f9-1",0,0,       | ["m4f9-1",         | "tasks" has
          """)
  void namesWhatIsWrong(String from, String to, String message) throws IOException {
    String json = json(SAVED).toString();
    assertThat(json).contains(from);
    try (var out = new GZIPOutputStream(Files.newOutputStream(folder.resolve(HistoryFile.NAME)))) {
      out.write(json.replace(from, to).getBytes(UTF_8));
    }
    assertThatThrownBy(() -> HistoryFile.read(folder))
        .isInstanceOf(SetupException.class)
        .hasMessageContaining(message);
  }

  /** Each row begins with the cells that it had, up to a column. */
  private static void assertBeginWith(JsonNode table, JsonNode old, int columns) {
    assertThat(table).hasSameSizeAs(old);
    for (int row = 0; row < old.size(); row++) {
      List<JsonNode> cells = rowsOf(old.get(row)).stream().limit(columns).toList();
      assertThat(rowsOf(table.get(row)).subList(0, cells.size())).isEqualTo(cells);
    }
  }

  private static List<JsonNode> rowsOf(JsonNode list) {
    List<JsonNode> rows = new ArrayList<>();
    list.forEach(rows::add);
    return rows;
  }

  @Test
  void aRestartBecomesASecondLife() {
    History history = HistoryFile.read(Path.of("src/test/resources/format-1-restart"));
    assertThat(history.lives()).hasSize(2);
    assertThat(history.restarted()).isGreaterThan(history.firstLife().exit().at());
    assertThat(Judge.judge(history).verdict()).isEqualTo(Verdict.PASS);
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

  private static JsonNode json(Path runFolder) throws IOException {
    try (var in = new GZIPInputStream(Files.newInputStream(runFolder.resolve(HistoryFile.NAME)))) {
      return new ObjectMapper().readTree(in);
    }
  }
}
