package dev.lastcall.incident;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lastcall.engine.run.Progress;
import dev.lastcall.engine.run.Runner;
import dev.lastcall.engine.runtime.Runtimes;
import dev.lastcall.engine.runtime.ServiceRuntime;
import dev.lastcall.files.incident.Incident;
import dev.lastcall.files.incident.RecordedFault;
import dev.lastcall.files.read.ScenarioReader;
import dev.lastcall.recordings.Measure;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.verdict.Judgement;
import dev.lastcall.verdict.Verdict;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/** The worked example of docs/incident.md. It needs containers, for the memory limit. */
@Tag("examples")
class OutageIT {
  private static final Path GUIDE = Path.of("incident");

  @Test
  void theRecordedOutageTakesDownAnUnboundedQueueAndNotTheBoundedService(
      @TempDir(cleanup = CleanupMode.ON_SUCCESS) Path folder) {
    Path file = folder.resolve("outage.yaml");
    new Incident(
            GUIDE.resolve("requests.csv"),
            Map.of("speed", "5", "scale", "0.2"),
            ScenarioReader.read(GUIDE.resolve("service.yaml")),
            null,
            List.of(
                new RecordedFault(
                    "storage", Measure.LATENCY, GUIDE.resolve("storage-p99.csv"), Map.of())),
            null)
        .write(file);
    Scenario bounded = ScenarioReader.read(file);
    Scenario unbounded = bounded.withTarget(bounded.target().withEnv("DEFECT", "unbounded-queue"));

    try (ServiceRuntime runtime = Runtimes.open("container")) {
      Runner runner = new Runner(runtime, Progress.SILENT);
      Judgement before = runner.run(unbounded, folder.resolve("before")).judgement();
      Judgement after = runner.run(bounded, folder.resolve("after")).judgement();

      assertThat(before.finding("exit-in-grace").verdict())
          .as(before.findings().toString())
          .isEqualTo(Verdict.FAIL);
      assertThat(before.finding("exit-in-grace").message()).contains("out of memory");
      assertThat(after.verdict()).as(after.findings().toString()).isEqualTo(Verdict.PASS);
    }
  }
}
