package dev.lastcall.engine.certify;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lastcall.history.History;
import dev.lastcall.history.Life;
import dev.lastcall.history.Mark;
import dev.lastcall.history.Plan;
import dev.lastcall.history.Story;
import dev.lastcall.history.Task;
import dev.lastcall.report.HistoryFile;
import dev.lastcall.report.write.Json;
import dev.lastcall.scenario.Records;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.SetupException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RolloutCertificateTest {
  @TempDir Path folder;

  @Test
  void itNamesBothArtifactsTheRolloutsStartAndTheExitUnderLoad() throws IOException {
    Certification result = certify("sha256:new");

    assertThat(result.message()).startsWith("CERTIFIED");
    JsonNode json = Json.read(folder.resolve("out/certificate.json")).at("/scenarios/0");
    assertThat(json.at("/digest").asText()).isEqualTo("sha256:aa");
    assertThat(json.at("/rollout/artifact").asText()).isEqualTo("app-2.jar");
    assertThat(json.at("/rollout/digest").asText()).isEqualTo("sha256:new");
    assertThat(json.at("/runs/0/signal").asDouble()).isEqualTo(1.0);
    assertThat(json.at("/worstTimeToExit").asDouble()).isEqualTo(1.0);
    assertThat(Files.readString(result.certificate()))
        .contains("sha256:aa", "app-2.jar, sha256:new", "Only the old version was stopped");
  }

  @Test
  void runsWithDifferentNewArtifactsAreRefused() {
    assertThatThrownBy(() -> certify("sha256:new", "sha256:rebuilt"))
        .isInstanceOf(SetupException.class)
        .hasMessageContaining("differ in the new artifact");
  }

  private Certification certify(String... digests) {
    Scenario scenario =
        Samples.scenario(folder, "load: [{rate: 10/s, for: 2s}]\nstop: {at: 1s, rollout: true}");
    CertifyOptions options = CertifyOptions.runs(digests.length);
    RunSeries series = RunSeries.of(scenario, options);
    Shard shard = new Shard(folder.resolve("runs"), options, List.of(series), Map.of());
    for (int run : shard.runs()) {
      long at = series.variant(scenario, run).stop().at().toMillis();
      HistoryFile.write(series.folder(shard.folder(), run), rollout(at, digests[run - 1]));
    }
    shard.save();
    return Certifier.merge(List.of(shard.folder()), folder.resolve("out"));
  }

  /** The old replica takes 1 s to exit, and the new one 3 s, but with no load. */
  private static History rollout(long at, String digest) {
    Plan.Ending stop = Story.ending(at, "TERM", 10_000, null);
    Life fresh = new Story().stop(stop, 9000, 9000).exit(12_000, 143).history().firstLife();
    History old =
        new Story()
            .mark(Mark.Kind.ROLLOUT_BEGAN, at)
            .stop(stop, 3000, 3000)
            .accepted(2900)
            .completed(3500)
            .exit(4000, 143)
            .mark(Mark.Kind.ROLLOUT_ENDED, 4000)
            .accepted(5000)
            .completed(5500)
            .mark(Mark.Kind.SETTLING, 8000)
            .endsAt(13_000)
            .history();
    return old.with(
            History::plan,
            old.plan()
                .with(Plan::replicas, new Plan.Replicas(1, new Plan.Rollout(1, 0, "app-2.jar"))))
        .with(
            History::lives,
            List.of(
                old.firstLife(),
                fresh
                    .with(Life::replica, 1)
                    .with(Life::artifact, digest)
                    .with(Life::started, at * 1000)
                    .with(Life::ready, 3_000_000L)))
        .with(
            History::tasks,
            List.of(old.tasks().get(0), Records.with(old.tasks().get(1), Task::life, 1)));
  }
}
