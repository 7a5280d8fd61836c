package dev.lastcall.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lastcall.check.Judge;
import dev.lastcall.history.Answer;
import dev.lastcall.history.History;
import dev.lastcall.history.Story;
import dev.lastcall.history.Task;
import dev.lastcall.report.figures.Ending;
import dev.lastcall.report.write.Json;
import dev.lastcall.report.write.Markdown;
import dev.lastcall.scenario.Carrier;
import dev.lastcall.scenario.Expect;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Words;
import dev.lastcall.verdict.Judgement;
import dev.lastcall.verdict.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportsTest {
  private static final String CONTROLS = "[\\p{Cc}&&[^\\n\\t]]";

  @TempDir Path folder;

  @Test
  void jsonCountsEveryTaskOnce() throws IOException {
    Story story =
        Stories.lossy()
            .task(1800, 1801, Answer.ERRORED, 500, null)
            .task(2900, 2901, Answer.UNSENT, 0, Task.Trouble.REFUSED)
            .task(2950, 2951, Answer.UNKNOWN, 0, Task.Trouble.CUT)
            .completed(2960);
    JsonNode json = Json.read(Stories.report(folder, story.history()).resolve("report.json"));
    assertThat(json.toString())
        .startsWith(
            """
            {"format":1,"scenario":"story","runtime":"process","verdict":"fail",\
            "tasks":{"submitted":8,"accepted":4,"rejected":1,"errored":1,"unsent":1,"unknown":1,"lost":2},\
            "outcomes":{"completed":1,"failed":0,"handedBack":1,"unfinished":0},\
            "interrupted":1,"lostIds":["t-3","t-4"],\
            "checks":[{"id":"no-lost-tasks","verdict":"fail","message":"2 of 4 accepted\
            """);
    assertThat(json.at("/notChecked/0").fieldNames()).toIterable().containsExactly("id", "reason");
    assertThat(json.at("/timings/margin").asDouble()).isEqualTo(8.9);
    assertThat(json.at("/pools/0/jobs/drained").asInt()).isEqualTo(2);
  }

  @Test
  void everyReportTellsApartWhatBecameOfMessages() throws IOException {
    History history =
        Story.consuming(Carrier.RABBITMQ, Expect.NOTHING, Story.LOG)
            .sigterm(2000, 5000)
            .exit(2500, 143)
            .restart(3000, 4000)
            .accepted(100)
            .handedOver(102)
            .accepted(1800)
            .handedOver(1802)
            .completed(2100)
            .handedOver(4100)
            .completed(4200)
            .accepted(2200)
            .handedOver(4101)
            .completed(4200)
            .history();
    Path run = Stories.report(folder, history);

    assertThat(Json.read(run.resolve("report.json")).get("messages"))
        .hasToString(
            """
            {"kept":2,"neverDelivered":1,"deliveredNotAcknowledged":1,\
            "acknowledgedWithNoOutcome":1,"deadLettered":0,"doneTwice":1}\
            """);
    assertThat(
            List.of(
                TerminalReport.render(history, Judge.judge(history)),
                Files.readString(run.resolve("report.html")),
                Files.readString(run.resolve("summary.md"))))
        .allSatisfy(
            report ->
                assertThat(report)
                    .contains(
                        "1 never delivered, 1 delivered and not acknowledged",
                        "1 acknowledged with no outcome, 0 dead-lettered, 1 done twice"));
  }

  @Test
  void jsonCountsEveryEndingAndASuiteRanksEveryVerdict() throws IOException {
    JsonNode json =
        Json.read(Stories.report(folder, Stories.clean().history()).resolve("report.json"));
    List<String> counted = new ArrayList<>();
    json.get("tasks").fieldNames().forEachRemaining(counted::add);
    json.get("outcomes").fieldNames().forEachRemaining(counted::add);
    assertThat(Ending.values())
        .allMatch(
            ending -> counted.stream().anyMatch(ending.name().replace("_", "")::equalsIgnoreCase));
    assertThat(EnumSet.complementOf(EnumSet.of(Verdict.SKIPPED)))
        .map(Words::of)
        .isSubsetOf(SuiteRow.VERDICTS);
  }

  @Test
  void terminalEndsWithTheProblemsAndTheCounts() {
    assertThat(terminal(Stories.lossy().history()))
        .contains("\nFAIL no-lost-tasks: 2 of 4 accepted tasks have no outcome\n  2 were ")
        .endsWith(
            """

            FAIL story on the process runtime
              5 tasks: 4 accepted, 1 rejected, 0 errored, 0 unsent, 0 unknown
              of those accepted: 1 completed, 0 failed, 1 handed back, 2 lost
              1 task interrupted, 1 handed back at the stop
              grace 10 s: intake closing 10 ms, drain 1 s, interrupt 20 ms, exit 70 ms, margin 8.9 s
            """);
  }

  @Test
  void theBudgetShowsAHookThatAteTheGrace() {
    assertThat(terminal(Stories.hostile()))
        .contains(
            "grace 3 s: preStop 500 ms, intake closing 10 ms, drain 1 s, interrupt 1.5 s, no"
                + " margin");
  }

  @Test
  void saysWhatCompressionDidToTheLoad() {
    assertThat(terminal(Stories.hostile()))
        .contains(
            "at 5 times the speed with 2 times the requests, so at 10 times the recorded rate."
                + " Surges are shorter");
  }

  @Test
  void junitIsGreenOnlyForAPass() throws Exception {
    String red = "count(//failure | //error)";
    Stories.report(folder, Stories.clean().history());
    assertThat(junit(red)).isEqualTo("0");
    Stories.report(folder, Stories.lossy().history());
    assertThat(junit("//testcase[failure]/@name")).isEqualTo("no-lost-tasks");
    assertThat(junit("/testsuite/@failures")).isEqualTo(junit("count(//failure)"));
    Stories.report(folder, new Story().rejected(1).history());
    assertThat(junit("//error/@message")).isEqualTo("nothing was accepted");
    Reports.write(folder, new Story().history(), new Judgement(List.of(), List.of(), List.of()));
    assertThat(junit(red)).isEqualTo("1");
  }

  @Test
  void hostileTextStaysText() throws Exception {
    Stories.report(folder, Stories.hostile());
    assertThat(junit("/testsuite/@name"))
        .startsWith("</script><img")
        .endsWith("\\u001b[2J\\u0000\\u000d\\ud800\\nPASS x");
    assertThat(Json.read(folder.resolve("report.json")).path("scenario").asText())
        .isEqualTo(Stories.HOSTILE);
    assertThat(terminal(Stories.hostile()))
        .doesNotContainPattern(CONTROLS)
        .doesNotContain("\nPASS x");
    assertThat(Files.readString(folder.resolve("report.html")))
        .doesNotContainPattern(CONTROLS)
        .doesNotContain("<img");
    String markdown =
        Files.readString(folder.resolve("summary.md")).replaceFirst("<!--.*\n\\z", "");
    String prose = markdown.replaceAll("(?s)(?<!`)(`+)(?!`).*?(?<!`)\\1(?!`)", "");
    assertThat(markdown).doesNotContainPattern(CONTROLS).contains("`@all`");
    assertThat(prose).contains("### Checks").doesNotContain("<", "[", "@", "&", "`");
  }

  @Test
  void markdownQuotesOnlyWordsThatCouldMeanSomething() {
    assertThat(Markdown.inline("lost: 5% of \"a-1\", see www.a.b *x* #1 :+1:"))
        .isEqualTo("lost: 5% of \"a-1\", see `www.a.b` `*x*` `#1` `:+1:`");
  }

  @Test
  void aFolderThatCannotBeWrittenIsASetupError() throws IOException {
    Path file = Files.createFile(folder.resolve("file"));
    assertThatThrownBy(() -> Stories.report(file, Stories.clean().history()))
        .isInstanceOf(SetupException.class)
        .hasMessageContaining("Cannot write");
  }

  private static String terminal(History history) {
    return TerminalReport.render(history, Judge.judge(history));
  }

  private String junit(String path) throws Exception {
    var xml =
        DocumentBuilderFactory.newDefaultInstance()
            .newDocumentBuilder()
            .parse(folder.resolve("junit.xml").toFile());
    return XPathFactory.newDefaultInstance().newXPath().evaluate(path, xml);
  }
}
