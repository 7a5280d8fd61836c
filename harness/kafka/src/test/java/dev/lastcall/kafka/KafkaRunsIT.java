package dev.lastcall.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lastcall.engine.run.Progress;
import dev.lastcall.engine.run.RunResult;
import dev.lastcall.engine.run.Runner;
import dev.lastcall.engine.runtime.NeedsContainers;
import dev.lastcall.engine.runtime.Settings;
import dev.lastcall.files.read.ScenarioReader;
import dev.lastcall.history.Answer;
import dev.lastcall.history.AppliedFault;
import dev.lastcall.history.Consumption;
import dev.lastcall.history.History;
import dev.lastcall.scenario.State;
import dev.lastcall.verdict.Judgement;
import dev.lastcall.verdict.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** Scenario files, run and judged, on consumers that keep the client's defaults. */
@NeedsContainers
@Tag("examples")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class KafkaRunsIT {
  private static final String SCENARIO =
      """
      target:
        jar: app.jar
        args: [%s]
        env: {BOOTSTRAP: '${bus.bootstrap}'}
      dependencies:
        bus: {kafka: {topics: {jobs: 2}}}
      submit: {kafka: {to: bus, topic: jobs}}
      load: [{burst: 20}, {rate: 10/s, for: 1s}]
      %s
      """;
  private static final String SAYS_READY = "target:\n  ready: {log: started}";
  private static final String LOGGED = "outcomes: {log: 'done ${id}'}\n";
  private static final String STOPPED = LOGGED + "stop: {at: 500ms, grace: 10s}\n";

  private Path folder;

  @BeforeAll
  void open(@TempDir Path folder) throws Exception {
    this.folder = folder;
    SampleJar.write(folder.resolve("app.jar"));
  }

  @Test
  void passesAnImageWithNoPortThatAutoCommitsAndStartsAtTheLatestOffset() throws Exception {
    Path image = Files.createDirectory(folder.resolve("image"));
    Files.copy(folder.resolve("app.jar"), image.resolve("app.jar"));
    Files.writeString(
        image.resolve("Dockerfile"),
        """
        FROM %s
        COPY app.jar /
        ENTRYPOINT ["java", "-jar", "/app.jar"]
        """
            .formatted(Settings.get("image.java.17").orElse("eclipse-temurin:17-jre")));

    RunResult result = run("auto-commits", STOPPED, "jar: app.jar", "dockerfile: image/Dockerfile");

    assertPassed(result);
    assertThat(result.history().outcomes()).anyMatch(it -> it.state() == State.HANDED_BACK);
    assertThat(result.history().lives()).hasSize(2);
    assertThat(consumption(result).interventions()).isEmpty();
    assertThat(consumption(result).absences()).isNotEmpty();
  }

  @Test
  void findsWhatWasCommittedBeforeItsWork() throws Exception {
    Judgement judgement = run("commits-first", STOPPED).judgement();

    assertThat(judgement.finding("no-lost-tasks").verdict()).isEqualTo(Verdict.FAIL);
    assertThat(judgement.lost()).isNotEmpty();
  }

  @Test
  void passesAConsumerThatAssignsItsOwnPartitions() throws Exception {
    assertPassed(run("assigns", STOPPED, "target:", SAYS_READY));
  }

  @Test
  void findsThatAConsumerWithNoGroupDoesItsWorkTwice() throws Exception {
    Judgement judgement = run("has-no-group", STOPPED, "target:", SAYS_READY).judgement();

    assertThat(judgement.finding("no-phantom-work").verdict()).isEqualTo(Verdict.FAIL);
    assertThat(judgement.lost()).isEmpty();
    assertThat(judgement.notChecked().toString()).contains("has no consumer group");
  }

  @Test
  void tellsAStaticMembersDeadLetterFromALoss() throws Exception {
    Judgement judgement = run("gives-up", STOPPED).judgement();

    assertThat(judgement.findings(Verdict.FAIL))
        .singleElement()
        .asString()
        .contains("tasks-succeed", "jobs.dlq");
    assertThat(judgement.notChecked().toString()).contains("static members stayed");
  }

  @Test
  void passesATransactionalConsumerThatIsKilled() throws Exception {
    RunResult result =
        run(
            "transacts",
            """
            outcomes: {messages: {from: bus, topic: results}}
            stop: {at: 1700ms, signal: KILL}
            """,
            "for: 1s",
            "for: 1800ms");

    assertPassed(result);
    assertThat(consumption(result).interventions())
        .anyMatch(it -> it.contains("without leaving group \"workers\""));
  }

  @Test
  void everyNetworkFaultMeetsTheTargetAndNotThePublisher() throws Exception {
    RunResult result =
        run(
            "commits-after",
            LOGGED
                + """
                expect: {duplicates: true}
                faults:
                  - {at: 0s, for: 2500ms, target: bus, latency: 20ms}
                  - {at: 0s, for: 2500ms, target: bus, bandwidth: 100KB/s}
                  - {at: 2500ms, for: 700ms, target: bus, reset: true}
                  - {at: 3500ms, for: 700ms, target: bus, down: true}
                  - {at: 5500ms, for: 700ms, target: bus, blackhole: true}
                """,
            "for: 1s",
            "for: 6500ms");

    assertThat(result.history().faults()).hasSize(5).allMatch(AppliedFault::touched);
    assertThat(result.history().tasks()).allMatch(task -> task.answer() == Answer.ACCEPTED);
    assertThat(result.judgement().lost()).isEmpty();
    History history = result.history();
    AppliedFault down = history.faults().get(3);
    assertThat(history.outcomes())
        .filteredOn(it -> down.began() < history.tasks().get(it.task()).sent())
        .as("what was published once the broker was down")
        .isNotEmpty()
        .allMatch(it -> it.seen() > down.planned() + 700_000);
  }

  private static void assertPassed(RunResult result) {
    Judgement judgement = result.judgement();
    assertThat(judgement.verdict()).as(judgement.toString()).isEqualTo(Verdict.PASS);
  }

  private static Consumption consumption(RunResult result) {
    return result.history().consumptions().get(0);
  }

  private RunResult run(String style, String rest) throws IOException {
    return run(style, rest, "", "");
  }

  private RunResult run(String style, String rest, String text, String replacement)
      throws IOException {
    String scenario = SCENARIO.formatted(style, rest).replace(text, replacement);
    Path file = Files.writeString(folder.resolve(style + ".yaml"), scenario);
    return new Runner(BrokerBench.RUNTIME, Progress.SILENT)
        .run(ScenarioReader.read(file), folder.resolve(style));
  }
}
