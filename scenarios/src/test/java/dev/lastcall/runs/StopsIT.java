package dev.lastcall.runs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lastcall.engine.run.RunResult;
import dev.lastcall.junit.Lastcall;
import dev.lastcall.report.HistoryFile;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.verdict.Finding;
import dev.lastcall.verdict.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.opentest4j.AssertionFailedError;

/** Whole runs of a service that is not the reference one, through the JUnit extension. */
class StopsIT {
  @RegisterExtension static Lastcall lastcall = Lastcall.create();
  @TempDir Path folder;

  private JobsScenario saturated() {
    return new JobsScenario(folder)
        .env("WORK_MS", "300")
        .key("load", "[{burst: 30}]")
        .key("stop", "{when: saturated, grace: 20s}")
        .key("expect", "{capacity: 12, drain: 10s}");
  }

  @Test
  void aTargetKeepsItsOwnOptionsAndNoFileKeepsItsToken() throws IOException {
    RunResult run =
        lastcall.verify(
            saturated()
                .env("JAVA_TOOL_OPTIONS", "-Down=option")
                .env("TOKEN", "${env:PATH}")
                .env("ADMIN_PORT", "${ready-port}")
                .key("submit", "{path: /jobs, body: '${id}', headers: {X-Token: '${env:PATH}'}}")
                .read());
    assertThat(run.folder().resolve("target.log"))
        .content()
        .contains("starting with token ${env:PATH} and option", "drained");
    try (Stream<Path> files = Files.list(run.folder())) {
      assertThat(files.filter(file -> !file.toString().endsWith(".gz")))
          .hasSize(5)
          .allSatisfy(file -> assertThat(file).content().doesNotContain(System.getenv("PATH")));
    }
    assertThat(HistoryFile.read(run.folder()).toString()).doesNotContain(System.getenv("PATH"));
  }

  @Test
  void withoutTheProbeOutsideEvidenceCountsAndThePoolIsInconclusiveAndRed() throws IOException {
    Scenario scenario =
        saturated()
            .target("probe", "false")
            .key("stop", "{at: 1s, grace: 20s}")
            .env("WORK_MS", "500")
            .read();
    assertThatThrownBy(() -> lastcall.verify(scenario))
        .isInstanceOf(AssertionFailedError.class)
        .hasMessageContainingAll(
            "PASS bounded-admission: seen from outside",
            "INCONCLUSIVE pool-terminated",
            "target.probe is false",
            "report.html");
  }

  private JobsScenario pod(int grace, String preStop) throws IOException {
    Files.writeString(
        folder.resolve("pod.yml"),
        """
        apiVersion: v1
        kind: Pod
        spec:
          terminationGracePeriodSeconds: %s
          containers:
            - {name: jobs, image: jobs, lifecycle: {%s}}
        """
            .formatted(grace, preStop));
    return new JobsScenario(folder)
        .env("WORK_MS", "200")
        .key("load", "[{rate: 8/s, for: 2s}]")
        .key("stop", "{at: 450ms, kubernetes: pod.yml, traffic: 500ms}")
        .key("expect", "{drain: 2500ms}");
  }

  @Test
  void aPreStopHookKeepsThePodServing() throws IOException {
    RunResult run = lastcall.verify(pod(10, "preStop: {exec: {command: [sleep, '1']}}").read());
    assertThat(run.judgement().finding("serves-while-terminating").verdict())
        .isEqualTo(Verdict.PASS);
  }

  @Test
  void withoutOneThePodRefusesTasksThatStillArrive() throws IOException {
    assertThat(
            lastcall
                .run(pod(10, "").read())
                .judgement()
                .finding("serves-while-terminating")
                .message())
        .contains(
            "tasks were refused in the 500 ms after termination began", "Add a preStop sleep");
  }

  @Test
  void aPreStopSleepThatEatsTheDrainWindowFailsWithTheBudget() throws IOException {
    Finding finding =
        lastcall
            .run(pod(3, "preStop: {sleep: {seconds: 1}}").read())
            .judgement()
            .finding("exit-in-grace");
    assertThat(finding.verdict()).isEqualTo(Verdict.FAIL);
    assertThat(finding.message())
        .containsPattern("budget: 3 s grace - 1[.\\d]* s preStop")
        .contains("drain and interrupt need 2.5 s");
  }

  @Test
  void scenariosRunSideBySideWithoutSharingDataOrFaults(@TempDir Path other) throws IOException {
    Function<Path, JobsScenario> calling =
        in ->
            new JobsScenario(in)
                .env("CALL", "${storage.url}")
                .key("dependencies", "{storage: {http: {}}}")
                .key("stop", "{at: 2s, grace: 20s}");
    Scenario broken =
        calling.apply(folder).key("faults", "[{at: 0s, target: storage, status: 500}]").read();
    Scenario sound = calling.apply(other).read();
    CompletableFuture<RunResult> first = CompletableFuture.supplyAsync(() -> lastcall.run(broken));
    RunResult second = lastcall.run(sound);
    assertThat(first.join().judgement().lost()).hasSize(6);
    assertThat(second.history().outcomes()).hasSize(6);
    assertThat(second.folder()).isNotEqualTo(first.join().folder());
  }

  @TestFactory
  Stream<DynamicTest> aFolderOfFilesRunsAsTests() throws IOException {
    new JobsScenario(folder).write();
    List<DynamicTest> tests = lastcall.folder(folder).toList();
    assertThat(tests).extracting(DynamicTest::getDisplayName).containsExactly("jobs");
    return tests.stream();
  }
}
