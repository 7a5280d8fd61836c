package dev.lastcall.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lastcall.files.read.ScenarioReader;
import dev.lastcall.scenario.Effect;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecordingCommandsTest {
  private static final String LIKE =
      """
      target: {command: [serve, '${port}']}
      dependencies: {storage: {http: {}}}
      submit: {path: /jobs}
      outcomes: response
      load: [{rate: 10/s, for: 4s}]
      """;

  @TempDir Path folder;
  private final StringWriter out = new StringWriter();
  private final StringWriter err = new StringWriter();

  private int lastcall(String... args) {
    return Main.commandLine()
        .setOut(new PrintWriter(out, true))
        .setErr(new PrintWriter(err, true))
        .execute(args);
  }

  private String file(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text).toString();
  }

  @Test
  void tracePrintsOnlyTheTableAndKeepsNotesApart() throws IOException {
    assertThat(lastcall("trace", file("a.csv", "Time,rps\n12:00:00,2\n12:00:01,NaN\n12:00:02,4\n")))
        .isZero();
    assertThat(out).hasToString("second,requests\n0,2\n1,3\n2,4\n");
    assertThat(err.toString()).contains("gap of 1 s");
  }

  @Test
  void traceShowsWhatAScaledReplayWouldSend() throws IOException {
    lastcall(
        "trace",
        file("a.csv", "second,requests\n0,2\n1,4\n2,6\n"),
        "--speed",
        "2",
        "--scale",
        "0.5");
    assertThat(out).hasToString("second,requests\n0,3\n1,3\n");
  }

  @Test
  void traceRefusesDoubtWithNothingOnStandardOutput() throws IOException {
    assertThat(lastcall("trace", file("a.csv", "Time,a,b\n12:00:00,2,1\n12:00:01,4,1\n")))
        .isEqualTo(3);
    assertThat(out.toString()).isEmpty();
    assertThat(err.toString()).contains("--series").doesNotContain("Exception");
  }

  @Test
  void incidentTakesLatencyAndErrorsFromOneExportAndNeverOverwrites() throws IOException {
    String export =
        file(
            "a.csv",
            "Time,api,p99,failed\n12:00:00,2,20 ms,0%\n12:00:10,90,2 s,30%\n12:00:20,2,20 ms,0%\n");
    String[] args = {
      "incident",
      export,
      "--like",
      file("like.yaml", LIKE),
      "--series",
      "api",
      "--latency",
      "storage=" + export,
      "--errors",
      "storage=" + export,
      "--fault-series",
      "p99",
      "--fault-series",
      "failed"
    };

    assertThat(lastcall(args)).as(err.toString()).isZero();
    assertThat(ScenarioReader.read(folder.resolve("incident.yaml")).faults())
        .extracting(fault -> ((Effect.Curve) fault.effect()).steps().get(1).effect().describe())
        .containsExactly("delay 2 s", "status 500 on 30% of calls");
    assertThat(lastcall(args)).isEqualTo(3);
  }

  @Test
  void incidentWarnsOfASecretThatItCopiedFromAManifest() throws IOException {
    String export = file("a.csv", "Time,rps\n12:00:00,2\n12:00:10,90\n12:00:20,2\n");
    file(
        "pod.yaml",
        """
        {kind: Pod, spec: {containers: [{name: a, readinessProbe: {httpGet: {path: /ready,
          port: 8080, httpHeaders: [{name: Authorization, value: Bearer hunter2}]}}}]}}
        """);
    String inPod = file("in-pod.yaml", LIKE + "stop: {at: 1s, kubernetes: pod.yaml}");

    assertThat(lastcall("incident", export, "--like", file("like.yaml", LIKE))).isZero();
    assertThat(err.toString()).doesNotContain("password");
    assertThat(lastcall("incident", export, "--like", inPod, "--out", folder + "/b.yaml")).isZero();
    assertThat(err.toString()).contains("b.yaml holds a password").doesNotContain("hunter2");
  }

  @Test
  void searchesRefuseBadOptionsBeforeAnythingStarts() throws IOException {
    String like = file("like.yaml", LIKE);
    assertThat(lastcall("limit", like, "--axis", "grace")).isEqualTo(3);
    assertThat(lastcall("limit", like, "--min", "50/s", "--max", "10")).isEqualTo(3);
    assertThat(lastcall("shrink", like, "--repeats", "0")).isEqualTo(3);
    assertThat(err.toString())
        .contains("no grace to vary", "below --max", "--repeats")
        .doesNotContain("Exception");
  }
}
