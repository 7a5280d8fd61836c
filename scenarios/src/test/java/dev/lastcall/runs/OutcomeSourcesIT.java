package dev.lastcall.runs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lastcall.check.Judge;
import dev.lastcall.engine.run.RunResult;
import dev.lastcall.history.Outcome;
import dev.lastcall.junit.Lastcall;
import dev.lastcall.report.HistoryFile;
import dev.lastcall.scenario.Outcomes;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.State;
import dev.lastcall.scenario.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Each source finds every task that the service finished, and misses just the one that it lost. */
class OutcomeSourcesIT {
  @RegisterExtension static Lastcall lastcall = Lastcall.create();
  @RegisterExtension static Lastcall local = Lastcall.on("process");
  @TempDir Path folder;

  /** The trial is the service's first request, so its fourth is one of the load's. */
  private JobsScenario losingOne() {
    return new JobsScenario(folder).env("LOSE", "4").key("stop", "{at: 600ms, grace: 20s}");
  }

  private static void assertOneLost(RunResult run) {
    assertThat(run.judgement().lost()).hasSize(1);
    assertThat(run.history().outcomes())
        .extracting(Outcome::state)
        .containsExactlyElementsOf(Collections.nCopies(5, State.COMPLETED));
  }

  @Test
  void aFileWithUuids() throws IOException {
    assertOneLost(
        lastcall.run(losingOne().key("submit", "{path: /jobs, body: '${id}', ids: uuid}").read()));
  }

  @Test
  void theLogWithIdsFromTheLocationHeader() throws IOException {
    RunResult run =
        lastcall.run(
            losingOne()
                .env("ASSIGN", "1")
                .key("submit", "{path: /jobs, id-from: location}")
                .key("outcomes", "{log: 'job ${id} is done'}")
                .read());
    assertOneLost(run);
    assertThat(run.history().tasks().get(run.judgement().lost().get(0)).id()).isEqualTo("4");
  }

  @Test
  void callsToAStubWithNumbers() throws IOException {
    assertOneLost(
        lastcall.run(
            losingOne()
                .env("CALL", "${storage.url}")
                .key("dependencies", "{storage: {http: {}}}")
                .key("submit", "{path: /jobs, body: '${id}', ids: number}")
                .key("outcomes", "{calls: storage}")
                .read()));
  }

  @Test
  void aStatusUrlAfterARestart() throws IOException {
    assertOneLost(
        lastcall.run(
            losingOne()
                .env("ASSIGN", "1")
                .key("submit", "{path: /jobs, id-from: {json: /id}}")
                .key("outcomes", "{status: {path: '/status/${id}', json: /state}}")
                .key("stop", "{at: 600ms, grace: 20s, restart: true}")
                .key("settle", "2s")
                .read()));
  }

  @Test
  void aJavaCallback() throws IOException {
    Scenario scenario = losingOne().env("WORK", folder.toString()).read();
    Workload workload = scenario.workloads().get(0);
    Outcomes callback =
        new Outcomes(
            new Outcomes.Callback(
                () ->
                    Files.readAllLines(folder.resolve("done.txt")).stream()
                        .map(id -> new Outcomes.Row(id, null))
                        .toList()),
            Outcomes.DEFAULT_STATES);
    assertOneLost(
        local.run(scenario.withWorkloads(List.of(workload.with(Workload::outcomes, callback)))));
  }

  @Test
  void anInterruptEndsARunWhoseCallbackHangs() throws IOException {
    Scenario scenario = losingOne().read();
    Workload workload = scenario.workloads().get(0);
    Thread running = Thread.currentThread();
    Semaphore never = new Semaphore(0);
    Outcomes hanging =
        new Outcomes(
            new Outcomes.Callback(
                () -> {
                  running.interrupt();
                  never.acquireUninterruptibly();
                  return List.of();
                }),
            Outcomes.DEFAULT_STATES);
    Scenario hung = scenario.withWorkloads(List.of(workload.with(Workload::outcomes, hanging)));
    try {
      assertThatThrownBy(() -> local.run(hung)).hasMessageContaining("Interrupted");
    } finally {
      var unused = Thread.interrupted();
      never.release();
    }
  }

  @Test
  void theReplyOfASynchronousServiceThatExitsInMidRequest() throws IOException {
    RunResult run =
        lastcall.run(
            new JobsScenario(folder)
                .env("SYNC", "1")
                .env("WORK_MS", "1000")
                .key("outcomes", "response")
                .key("load", "[{rate: 10/s, for: 1.5s}]")
                .key("stop", "{at: 1.5s, grace: 20s}")
                .read());
    assertThat(run.judgement().lost()).isEmpty();
    assertThat(run.history().outcomes()).isNotEmpty();
    assertThat(run.judgement().finding("explicit-answers").message())
        .contains("cut off after the target had taken them");
  }

  @Test
  void workDoneUnderAnIdThatNoReplyGaveIsPhantom() throws IOException {
    RunResult run =
        lastcall.run(
            new JobsScenario(folder)
                .env("ASSIGN", "1")
                .env("PHANTOM", "3")
                .key("submit", "{path: /jobs, id-from: location}")
                .read());
    assertThat(run.judgement().finding("no-phantom-work").message())
        .startsWith("1 task was completed under an id that no reply gave");
    assertThat(Judge.judge(HistoryFile.read(run.folder()))).isEqualTo(run.judgement());
  }
}
