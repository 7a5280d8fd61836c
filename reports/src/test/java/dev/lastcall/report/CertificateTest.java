package dev.lastcall.report;

import static dev.lastcall.report.Certificates.BUILD;
import static dev.lastcall.report.Certificates.WORDS;
import static dev.lastcall.report.Certificates.described;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lastcall.history.Build;
import dev.lastcall.history.History;
import dev.lastcall.history.Story;
import dev.lastcall.report.write.Json;
import dev.lastcall.scenario.Expect;
import dev.lastcall.scenario.State;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CertificateTest {
  @TempDir Path folder;

  @Test
  void statesWhatWasDoneToWhichCommitAndWhatCameOfIt() throws IOException {
    History run = described(Stories.clean().history(), BUILD);
    JsonNode json = issue(run, run);

    assertThat(texts(json, "conclusions"))
        .containsExactly(
            "Over 2 runs, the target was sent 6 tasks. It accepted 4 and completed 2.",
            "It lost no task that it had accepted.",
            "Told to stop, it exited within 1.1 s, with at least 8.9 s of its grace to spare.",
            "It also passed 1 run at a calm load, stopped while a task was held at one of its"
                + " steps.",
            "Pressed until it was full or turned tasks away, it kept to its capacity.");
    assertThat(texts(json, "cautions"))
        .contains("2 tasks were handed back, and not seen to be finished later.");
    assertThat(texts(json, "load")).isEqualTo(WORDS.load());
    assertThat(texts(json, "faults")).isEqualTo(WORDS.faults());
    assertThat(texts(json, "settings")).isEqualTo(BUILD.settings());
    assertThat(json.get("stop").asText()).isEqualTo(WORDS.stop());
    assertThat(json.get("commit"))
        .hasToString(
            "{\"id\":\"%s\",\"source\":\"git.properties in app.jar\",\"dirty\":true}",
            Certificates.ID);
    assertThat(json.get("tasks"))
        .hasToString(
            """
            {"submitted":6,"accepted":4,"completed":2,"failed":0,"handedBack":2,"lost":0,\
            "unfinished":0,"rejected":2,"errored":0,"unsent":0,"unknown":0}\
            """);
    assertThat(json.at("/runs/1/tasks/accepted").asInt()).isEqualTo(2);
    assertThat(page())
        .contains(
            ", with uncommitted changes. Read from git.properties in app.jar.", "Limit: 1 task.");
  }

  @Test
  void runsInWhichNextToNothingCompletedSaySoFirst() throws IOException {
    Story story = new Story().fault("status 500", 500, 5000, true).accepted(100).completed(200);
    for (int task = 0; task < 99; task++) {
      story.accepted(1000 + task).outcome(State.FAILED, 2000);
    }
    JsonNode json = issue(story.history());

    assertThat(texts(json, "cautions"))
        .startsWith(
            "Most accepted tasks were not completed.",
            "99 tasks failed, as is allowed.",
            "A run completed only 1 task, which shows little.",
            "No shutdown was tested.");
    assertThat(texts(json, "allowances"))
        .containsExactly("Any task that meets a fault may end as failed.");
  }

  @Test
  void listsEveryAllowanceExactly() throws IOException {
    Expect lax =
        Expect.NOTHING
            .with(Expect::failed, 0.0001)
            .with(Expect::errors, new Expect.Errors(0.02, Set.of(400, 500)))
            .with(Expect::resets, 0.1)
            .with(Expect::duplicates, true)
            .with(Expect::rejections, new Expect.Rejections(0.6, null));

    assertThat(texts(issue(new Story(lax).accepted(100).completed(200).history()), "allowances"))
        .containsExactly(
            "Up to 0.01% of accepted tasks may fail for no reason (expect.failed).",
            "Up to 2% of tasks may get status 400 or 500 (expect.errors).",
            "Up to 10% of written requests may be cut (expect.resets).",
            "A task may be done more than once (expect.duplicates).",
            "Up to 60% of tasks may be rejected (expect.rejections).");
  }

  @Test
  void concludesNothingFromACheckThatWasNotOnAndExplainsEachOne() throws IOException {
    JsonNode json = issue(new Story(Expect.NOTHING, Story.RESPONSE).served(100, 200).history());

    assertThat(texts(json, "conclusions")).hasSize(1);
    assertThat(json.get("checks").findValuesAsText("meaning")).isNotEmpty().doesNotContain("");
    assertThat(page())
        .contains("A pass would have meant: Every accepted")
        .doesNotContain("meant: <");
  }

  @Test
  void saysWhatIsNotKnownAndWhereShardsDiffer() throws IOException {
    History undescribed = Stories.clean().history();
    JsonNode json = issue(undescribed);

    assertThat(json.get("commit").isNull()).isTrue();
    assertThat(texts(json, "load")).containsExactly("3 tasks over 5 s.");
    assertThat(page())
        .contains("Not known: none was read from the artifact.", "did not record them");

    Build elsewhere = BUILD.with(Build::checkout, null);
    json = issue(described(undescribed, BUILD), described(undescribed, elsewhere));
    assertThat(json.get("checkouts")).hasSize(2);
    assertThat(page()).containsSubsequence("not the same for all runs", "abc1234", "Not known.");
  }

  private JsonNode issue(History... runs) throws IOException {
    Certificates.issue(folder, runs);
    return Json.read(folder.resolve("certificate.json")).at("/scenarios/0");
  }

  private String page() throws IOException {
    return Files.readString(folder.resolve("certificate.html"));
  }

  private static List<String> texts(JsonNode json, String field) {
    List<String> texts = new ArrayList<>();
    json.required(field).forEach(text -> texts.add(text.asText()));
    return texts;
  }
}
