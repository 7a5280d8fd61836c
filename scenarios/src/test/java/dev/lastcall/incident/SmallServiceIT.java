package dev.lastcall.incident;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.lastcall.engine.run.Progress;
import dev.lastcall.engine.run.RunResult;
import dev.lastcall.engine.run.Runner;
import dev.lastcall.engine.runtime.Runtimes;
import dev.lastcall.engine.runtime.ServiceRuntime;
import dev.lastcall.engine.search.Attempt;
import dev.lastcall.engine.search.Limit;
import dev.lastcall.engine.search.LimitSearch;
import dev.lastcall.engine.search.RateAxis;
import dev.lastcall.engine.search.Shrinker;
import dev.lastcall.files.read.ScenarioReader;
import dev.lastcall.scenario.Scenario;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Arrays;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Replay, limit and shrink, on real runs of a target whose right answers are known. */
class SmallServiceIT {
  private static ServiceRuntime runtime;
  @TempDir Path folder;
  private int runs;

  @BeforeAll
  static void open() {
    runtime = Runtimes.open("process");
  }

  @AfterAll
  static void close() {
    runtime.close();
  }

  @Test
  void theTargetCountsWhatWasRecordedInEverySecond() throws IOException {
    int[] recorded = {3, 40, 0, 120, 7};
    StringBuilder log = new StringBuilder();
    for (int second = 0; second < recorded.length; second++) {
      for (int i = 0; i < recorded[second]; i++) {
        Instant at =
            Instant.parse("2026-03-01T12:00:00.200Z")
                .plusMillis(second * 1000L + i * 600L / recorded[second]);
        log.append('[').append(at).append("] \"POST /jobs HTTP/2\" 200\n");
      }
    }
    Files.writeString(folder.resolve("envoy.log"), log);
    Path arrivals = folder.resolve("arrivals.txt");

    Scenario scenario = scenario("load: [{replay: envoy.log}]");
    Attempt attempt =
        run(scenario.withTarget(scenario.target().withEnv("ARRIVALS", arrivals.toString())), "");

    assertThat(attempt.describe()).isEqualTo("passes");
    // The first arrival is the trial task's; the second is due 200 ms into the replay.
    long[] times =
        Files.readAllLines(arrivals).stream().mapToLong(Long::parseLong).sorted().skip(1).toArray();
    int[] counted = new int[recorded.length];
    Arrays.stream(times)
        .forEach(time -> counted[(int) ((time - times[0] + 200_000) / 1_000_000)]++);
    assertThat(counted).containsExactly(recorded);
  }

  @Test
  @Tag("examples")
  void limitFindsFortySlotsThatAreHeldForASecondEach() throws IOException {
    Scenario scenario =
        scenario("load: [{rate: 26/s, for: 1200ms}]\nexpect: {rejections: {max: 0%}}");
    scenario =
        scenario.withTarget(
            scenario.target().withEnv("SLOTS", "40").withEnv("HOLD_MILLIS", "1000"));

    Limit limit =
        LimitSearch.find(
            new RateAxis(scenario), new LimitSearch.Bounds(1, 1000, 0.05, 12), this::run);

    assertThat(limit.found()).as(limit.describe(new RateAxis(scenario)).toString()).isTrue();
    assertThat(limit.lastPass().value()).isCloseTo(40, withinPercentage(10));
    assertThat(limit.firstFail().value()).isCloseTo(40, withinPercentage(10));
    assertThat(limit.firstFail().attempt().describe()).startsWith("fails bounded-rejections");
    assertThat(limit.lastPass().attempt().folder().resolve("report.html")).exists();
  }

  @Test
  @Tag("examples")
  void shrinkKeepsTheOneFaultOfFiveThatMatters() throws IOException {
    Scenario scenario =
        scenario(
            """
            dependencies: {storage: {http: {}}, audit: {http: {}}}
            load: [{rate: 10/s, for: 400ms}]
            faults:
              - {target: audit, delay: 5ms, for: 200ms}
              - {target: storage, delay: 10ms, for: 100ms}
              - {at: 100ms, target: storage, status: 500, for: 5s}
              - {at: 200ms, target: audit, status: 503, for: 100ms}
              - {at: 300ms, target: audit, status: 500, for: 5s}
            """);
    scenario =
        scenario.withTarget(
            scenario
                .target()
                .withEnv("STORAGE", "${storage.url}")
                .withEnv("AUDIT", "${audit.url}"));

    Shrinker.Shrunk shrunk =
        Shrinker.shrink(
            scenario,
            null,
            new Shrinker.Effort(Duration.ofMinutes(5), 1),
            this::run,
            InstantSource.system());

    assertThat(shrunk.check()).isEqualTo("explicit-answers");
    assertThat(shrunk.scenario().faults()).containsExactly(scenario.faults().get(2));
    assertThat(shrunk.confirmed()).isTrue();
  }

  private Scenario scenario(String rest) throws IOException {
    String text =
        """
        target:
          command: ['%s', -XX:TieredStopAtLevel=1, -cp, '%s', %s, '${port}']
          probe: false
        submit: {path: /jobs, body: '${id}'}
        outcomes: response
        %s
        """
            .formatted(
                Path.of(System.getProperty("java.home"), "bin", "java"),
                Path.of("target", "test-classes").toAbsolutePath().toString().replace("'", "''"),
                SmallService.class.getName(),
                rest);
    return ScenarioReader.read(Files.writeString(folder.resolve("small.yaml"), text));
  }

  private Attempt run(Scenario scenario, String label) {
    RunResult result =
        new Runner(runtime, Progress.SILENT).run(scenario, folder.resolve("run-" + ++runs));
    return new Attempt(result.judgement(), result.folder());
  }
}
