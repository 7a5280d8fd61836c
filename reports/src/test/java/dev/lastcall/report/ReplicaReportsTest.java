package dev.lastcall.report;

import static dev.lastcall.history.Micros.NEVER;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lastcall.check.Judge;
import dev.lastcall.history.Fleet;
import dev.lastcall.history.History;
import dev.lastcall.history.Story;
import dev.lastcall.report.write.Json;
import dev.lastcall.scenario.Carrier;
import dev.lastcall.scenario.Expect;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReplicaReportsTest {
  @TempDir Path folder;

  private String terminal(Story story) {
    History history = story.history();
    Stories.report(folder, history);
    return TerminalReport.render(history, Judge.judge(history));
  }

  private Path report(Story story, String file) {
    return Stories.report(folder, story.history()).resolve(file);
  }

  @Test
  void theTerminalAndTheSummaryHaveALineForEachReplica() throws IOException {
    assertThat(terminal(Stories.rollout()))
        .endsWith(
            """
              1 task interrupted, 1 handed back at the stop
              replica 1 (old): 2 accepted, 1 completed, 1 left to others; exit 143, 600 ms after its stop at 2 s
              replica 2 (old): 2 accepted, 1 rejected, 0 completed, 2 lost; SIGKILL, 5.01 s after its stop at 4 s
              replica 3 (new): 1 accepted, 1 completed; exit 143, 600 ms after its stop at 9 s
              replica 4 (new): 1 accepted, 1 completed; exit 143, 600 ms after its stop at 9 s
              replica 2 (old): grace 5 s: preStop 400 ms, intake closing 10 ms, drain 4.6 s, no margin
            """);
    assertThat(Files.readString(report(Stories.rollout(), "summary.md")))
        .contains("1 left to others");
  }

  @Test
  void aReplicaThatHadNoOrdinaryLifeSaysSo() {
    assertThat(terminal(Fleet.of(new Story()).stuck(NEVER).replica(3).exit(1500, 1)))
        .contains("replica 3 (new): never became ready");
    assertThat(terminal(Fleet.of(new Story()).neverStopped().exit(500, 1).cutShort("Ctrl-C")))
        .contains(
            "died with exit 1 at 500 ms", "replica 2: 0 accepted, 0 completed; still running");
    Story consumer = Story.consuming(Carrier.RABBITMQ, Expect.NOTHING, Story.FILE);
    assertThat(terminal(Fleet.of(consumer).oneStopped().accepted(100).handedOver(102)))
        .contains("replica 2: no witness shows what it took", "had 0 messages at the end");
  }

  @Test
  void jsonHasEachLifeAndTheTimingsOfTheSlowestStop() throws IOException {
    JsonNode json = Json.read(report(Stories.rollout(), "report.json"));
    assertThat(json.get("lives")).hasSize(4);
    assertThat(json.at("/lives/1"))
        .hasToString(
            """
            {"replica":2,"name":"replica 2 (old)","replacement":false,"digest":"sha256:aa",\
            "started":-0.5,"ready":0.0,"terminating":4.0,"signal":4.4,"killed":9.0,"exit":9.005,\
            "exitCode":137,"margin":0.0,"tasks":{"accepted":2,"rejected":1,"completed":0,\
            "failed":0,"leftToOthers":0,"lost":2},"probeGap":null}\
            """);
    assertThat(json.at("/timings/exitCode").asInt()).isEqualTo(137);
    assertThat(json.get("pools").findValuesAsText("replica")).containsExactly("1", "2");
    assertThat(json.get("probeGap").asText()).isEqualTo("replica 4 (new): it is not a JVM");
    assertThat(Json.read(report(Stories.clean(), "report.json")).has("lives")).isFalse();
  }

  @Test
  void thePageSaysWhoseEachGracePoolAndStackIs() throws IOException {
    assertThat(Files.readString(report(Stories.rollout(), "report.html")))
        .contains(
            "Replica 1 (old) exited after 600 ms",
            "Replica 2 (old) did not exit by itself",
            "\"worker-\" of replica 2 (old)",
            "task t-2 in replica 2 (old) started at 3.801 s",
            "<dd>replica 2 (old): grace ends, SIGKILL</dd>",
            "Backlog, in the fullest replica")
        .doesNotContain("Replica 3 (new) exited");
  }
}
