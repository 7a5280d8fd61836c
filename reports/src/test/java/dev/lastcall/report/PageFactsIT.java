package dev.lastcall.report;

import static dev.lastcall.history.Micros.NEVER;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lastcall.history.Answer;
import dev.lastcall.history.History;
import dev.lastcall.history.Job;
import dev.lastcall.history.Plan;
import dev.lastcall.history.StackSample;
import dev.lastcall.history.Story;
import dev.lastcall.history.Task;
import dev.lastcall.history.Vitals;
import dev.lastcall.scenario.State;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;

/** What the pages say, as a reader sees it. */
class PageFactsIT extends InBrowser {
  private static final String CHARGE = "shop.Orders.charge(Orders.java:7)";
  private static final String NOT_STARTED =
      """
      The target exited with code 1, before it was ready. Set target.java to 21 or later.
      The last error in the target's log:
        | java.lang.UnsupportedClassVersionError: <b>Shop</b>
      The whole log: out/target.log\
      """;

  @Test
  void theTilesOfAPassCountEveryEnding() {
    open(Stories.clean().history());

    assertThat(text("h1")).startsWith("PASS");
    assertThat(texts("#counts .card"))
        .containsExactly(
            "3 tasks submitted 2 accepted 1 rejected 0 unknown",
            "Of those accepted 1 completed 0 failed 1 handed back 0 lost",
            "Shutdown 8.9 s grace left 1 interrupted");
  }

  @Test
  void theTilesAndTheTableAgreeOnWorkThatWasHandedBackAndThenDone() {
    open(
        Stories.clean()
            .accepted(1900)
            .outcome(State.HANDED_BACK, 3020)
            .completed(4500)
            .task(1950, 1951, Answer.ERRORED, 500, null)
            .task(2900, 2901, Answer.UNSENT, 0, Task.Trouble.REFUSED)
            .restart(3500, 4000)
            .endsAt(5000)
            .history());

    List<String> labels = texts("#endings tbody th");
    List<String> counts = texts("#endings tbody .number");
    assertThat(labels).contains("handed back", "errored", "unsent");
    assertThat(texts(".tile"))
        .contains("2 completed", "0 handed back")
        .containsAll(
            IntStream.range(0, labels.size())
                .mapToObj(row -> counts.get(row) + " " + labels.get(row))
                .toList());
    assertThat(text("#handed-back"))
        .isEqualTo(
            "2 tasks were handed back at the stop. Each counts by how it ended: 1 completed, 1"
                + " lost.");
  }

  @Test
  void everyCountOfStuckThreadsIsTheSameAndCountsAThreadOnce() {
    Story story = new Story(Stories.windows(20, 1000, 500)).sigterm(2000, 3000);
    story.pool(2010, 3010, NEVER).killed(5000).endsAt(5200);
    for (int task = 0; task < 8; task++) {
      story.accepted(100 + task).job(Job.Fate.RUNNING, 200, 3011, NEVER, null).stack(4900, CHARGE);
    }
    var again = new StackSample(Job.NONE, 4_950_000, "worker-1", List.of(CHARGE));
    open(story.vitals(2001, NEVER, new Vitals.Dumped(Vitals.Kind.USER, again)).history());

    assertThat(texts(".stuck h3")).containsExactly("8 threads");
    assertThat(texts(".problem a")).hasSizeGreaterThan(1).containsOnly("8 threads stuck");
    assertThat(text(find(".problem a").getDomAttribute("href"))).contains(CHARGE);
  }

  @Test
  void thePageAndTheIndexStateTheLoadAndThatNoShutdownWasTested() {
    History history = new Story().accepted(100).completed(200).history();
    var words = new Plan.Description(List.of("1 <b>task</b>."), List.of("No fault."), "No stop.");
    openIndex(
        Map.of("calm", history.with(History::plan, history.plan().with(Plan::description, words))));

    assertThat(text(".verdicts")).contains("Load: 1 <b>task</b>.", "no shutdown tested");
    find(".verdicts a").click();
    assertThat(text("header")).contains("PASS", "no shutdown tested");
    assertThat(texts("#tested dd")).containsExactly("1 <b>task</b>.", "No fault.", "No stop.");
    assertThat(texts("#counts .card")).contains("Shutdown not tested");
  }

  @Test
  void aStopThatNeverCameIsNoTestOfShutdown() {
    Plan.Ending saturated = Story.ending(null, "TERM", 5000, null);
    open(new Story().stop(saturated, NEVER, NEVER).accepted(100).completed(200).history());

    assertThat(text("#tested"))
        .contains("1 task over 5 s.", "No shutdown was tested", "when it is saturated");
  }

  @Test
  void theIndexListsRunsByHarm() {
    openIndex(
        Map.of(
            "a-passes", Stories.clean().history(),
            "b-never-starts", new Story().cutShort(NOT_STARTED).history(),
            "c-is-killed", Stories.clean().killed(12_000).endsAt(12_100).history(),
            "d-loses-2", Stories.lossy().history(),
            "e-loses-10", Stories.flood(100, 10)));

    assertThat(texts(".verdicts a"))
        .containsExactly("e-loses-10", "d-loses-2", "c-is-killed", "b-never-starts", "a-passes");
    assertThat(texts(".verdicts li").get(3))
        .containsOnlyOnce("cut short")
        .contains("before it was ready.")
        .doesNotContain("Unsupported");
  }

  @Test
  void aRunLinksBackOnlyToAnIndexThatListsIt() {
    openIndex(Map.of("certification/é #1/run-001", Stories.clean().history()));
    String index = browser.getCurrentUrl();
    find(".verdicts a").click();
    assertThat(text("h1")).isEqualTo("PASS story");
    find("nav a").click();
    assertThat(browser.getCurrentUrl()).isEqualTo(index);

    Path alone = Stories.report(folder.resolve("alone"), Stories.clean().history());
    browser.get(alone.resolve("report.html").toUri().toString());
    assertThat(texts("nav")).isEmpty();
  }

  @Test
  void aStartUpErrorIsAHeadlineACauseAndAFoldedLog() throws IOException {
    Files.writeString(folder.resolve("target.log"), "-0.500 Starting the shop\n");
    resize(390);
    open(new Story().cutShort(NOT_STARTED).endsAt(0).history());

    assertThat(text("header")).contains("INCONCLUSIVE", "The load never began");
    assertThat(texts(".problem h3"))
        .containsExactly("The target exited with code 1, before it was ready.");
    assertThat(text(".problem pre")).endsWith("UnsupportedClassVersionError: <b>Shop</b>");
    assertThat(text("main"))
        .containsOnlyOnce("Set target.java")
        .doesNotContain("Starting the shop", "Timeline", "cut short");
    assertThat(pageWidth()).isLessThanOrEqualTo(390);
    find("main > details summary").click();
    assertThat(text(".log")).contains("Starting the shop");
  }

  @Test
  void longOutputShowsItsEndAndFoldsTheRest() {
    String output =
        IntStream.range(10, 50).mapToObj(n -> "\nline " + n).collect(Collectors.joining());
    for (String message :
        List.of(
            "The dependency db exited. The end of its output:" + output,
            "Building the Dockerfile failed" + output,
            "The trial task failed.\nThe end of the log:" + output.replace("\n", "\n  | "))) {
      open(new Story().cutShort(message).endsAt(0).history());

      assertThat(text(".problem")).contains("line 49", "All 40 lines").doesNotContain("line 10");
      find(".problem summary").click();
      assertThat(text(".problem")).contains("line 10").containsOnlyOnce("line 49");
    }
  }

  @Test
  void aRunThatIsCutShortUnderLoadHasOneProblemAndKeepsItsCharts() {
    open(Stories.clean().cutShort("it was interrupted").history());

    assertThat(texts(".problem")).containsExactly("It was interrupted");
    assertThat(browser.findElements(By.tagName("canvas"))).hasSize(5);
  }

  /** As a call does it: an index that announces the runs, then the runs, then the last index. */
  private void openIndex(Map<String, History> runs) {
    List<Path> folders = runs.keySet().stream().sorted().map(folder::resolve).toList();
    SuiteIndex.write(folder, folders, false);
    runs.forEach((name, history) -> Stories.report(folder.resolve(name), history));
    SuiteIndex.write(folder, folders, true);
    browser.get(folder.resolve("index.html").toUri().toString());
  }
}
