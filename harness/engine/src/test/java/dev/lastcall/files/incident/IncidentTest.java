package dev.lastcall.files.incident;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lastcall.files.read.ScenarioReader;
import dev.lastcall.recordings.Measure;
import dev.lastcall.scenario.Effect;
import dev.lastcall.scenario.Fault;
import dev.lastcall.scenario.Phase;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.SetupException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IncidentTest {
  private static final String LIKE =
      """
      target: {command: [serve, '${port}', 'true']}
      dependencies:
        storage: {http: {}}
        db: {postgres: {}}
      submit: {path: /jobs, body: '{"id": "${id}"}'}
      outcomes: response
      load: [{rate: 10/s, for: 4s}]
      faults:
        - {at: 1s, target: storage, delay: 5s}
        - {at: 2s, target: db, latency: 40ms, for: 500ms}
        - {at: 3100ms, target: db, down: true, for: 1s}
      stop: {at: 3s, grace: 10s}
      """;

  @TempDir Path folder;
  private Path log;
  private Path out;
  private Scenario like;

  /** Two requests a second for 200 s, but 40 from second 100 to 120, with a dip in the middle. */
  @BeforeEach
  void record() throws IOException {
    StringBuilder lines = new StringBuilder();
    for (int second = 0; second < 200; second++) {
      String line =
          "["
              + Instant.parse("2026-03-01T12:00:00.125Z").plusSeconds(second)
              + "] \"GET /private?token=abc HTTP/2\" 200 \"192.0.2.7\"\n";
      lines.append(line.repeat(second >= 100 && second < 120 && second != 110 ? 40 : 2));
    }
    log = Files.writeString(folder.resolve("customer.log"), lines);
    like = ScenarioReader.read(Files.writeString(folder.resolve("like.yaml"), LIKE));
    out = folder.resolve("new folder/outage.yaml");
  }

  private Incident.Written write(Map<String, String> options, RecordedFault... faults) {
    return new Incident(log, options, like, null, List.of(faults), null).write(out);
  }

  @Test
  void keepsTheSurgeWithCalmAroundItAndNothingElseOfTheLog() throws IOException {
    Incident.Written written = write(Map.of());
    Scenario scenario = ScenarioReader.read(out);
    Phase.Replay replay = (Phase.Replay) scenario.workloads().get(0).load().get(0);

    assertThat(replay.length()).hasSeconds(30);
    assertThat(replay.recorded())
        .startsWith(2.0, 2.0, 2.0, 2.0, 2.0, 40.0)
        .endsWith(40.0, 2.0, 2.0, 2.0, 2.0, 2.0);
    assertThat(replay.arrivals()).startsWith(125_000L, 125_000L, 1_125_000L);
    assertThat(scenario.target()).isEqualTo(like.target());
    assertThat(Files.readString(out))
        .contains("  - {replay: outage.load.csv}")
        .doesNotContain("private", "token", "192.0", "customer");
    assertThat(Files.readString(written.files().get(1))).matches("second\n[0-9.\n]+");
  }

  @Test
  void movesTheFaultsAndTheStopOntoTheSurge() {
    write(Map.of());
    Scenario scenario = ScenarioReader.read(out);

    assertThat(scenario.stop().at()).isEqualTo(ofMillis(24_500));
    assertThat(scenario.faults())
        .extracting(Fault::at)
        .containsExactly(ofSeconds(5), ofMillis(14_750), ofMillis(24_600));
    assertThat(scenario.faults())
        .extracting(Fault::length)
        .containsExactly(null, ofMillis(500), ofSeconds(1));
  }

  @Test
  void theFaultsCanBeginAtAGivenTime() {
    new Incident(log, Map.of(), like, null, List.of(), "12:01:50").write(out);
    assertThat(ScenarioReader.read(out).faults().get(0).at()).hasSeconds(15);
  }

  @Test
  void aSecondRecordingReplacesTheFaultOfItsKind() throws IOException {
    Path latency =
        Files.writeString(
            folder.resolve("p99.csv"),
            "Time,p99\n2026-03-01T12:00:00Z,20 ms\n2026-03-01T12:01:45Z,2.5 s\n");
    Incident.Written written =
        write(
            Map.of("speed", "5", "scale", "0.2"),
            new RecordedFault("storage", Measure.LATENCY, latency, Map.of()));
    List<Fault> faults = ScenarioReader.read(out).faults();

    assertThat(faults).extracting(Fault::target).containsExactly("db", "db", "storage");
    assertThat(((Effect.Curve) faults.get(2).effect()).steps())
        .containsExactly(
            new Effect.Curve.Step(Duration.ZERO, new Effect.Delay(ofMillis(20), 1)),
            new Effect.Curve.Step(ofSeconds(2), new Effect.Delay(ofMillis(2500), 1)));
    assertThat(written.summary())
        .anyMatch(line -> line.contains("20% of the requests, at 100% of the recorded rate"));
  }

  @Test
  void aLongBodyGoesIntoAFileOfItsOwn() throws IOException {
    like =
        ScenarioReader.read(
            Files.writeString(
                folder.resolve("like.yaml"), LIKE.replace("${id}", "${id}" + "x".repeat(2000))));
    write(Map.of());

    assertThat(Files.size(out)).isLessThan(1000);
    assertThat(ScenarioReader.read(out).workloads().get(0).submit())
        .isEqualTo(like.workloads().get(0).submit());
  }

  @Test
  void overwritesNothingAndLeavesNothingHalfWritten() throws IOException {
    Files.createDirectories(out.getParent());
    Path taken = Files.writeString(out.resolveSibling("outage.load.csv"), "mine");

    assertThatThrownBy(() -> write(Map.of()))
        .isInstanceOf(SetupException.class)
        .hasMessageContaining("exists already");
    assertThat(taken).hasContent("mine");
    assertThat(out).doesNotExist();
  }

  @Test
  void aLevelLoadNeedsAWindow() throws IOException {
    Files.writeString(log, "second,requests\n0,5\n1,6\n2,5\n3,6\n");
    assertThatThrownBy(() -> write(Map.of())).hasMessageContaining("found no surge");
    write(Map.of("from", "0s"));
    assertThat(ScenarioReader.read(out).length()).hasSeconds(4);
  }
}
