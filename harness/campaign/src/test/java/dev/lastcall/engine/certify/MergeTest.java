package dev.lastcall.engine.certify;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lastcall.history.History;
import dev.lastcall.history.Provenance;
import dev.lastcall.history.Story;
import dev.lastcall.report.HistoryFile;
import dev.lastcall.report.write.Json;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.verdict.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MergeTest {
  private static final CertifyOptions FOUR = CertifyOptions.runs(4).withSeed(7);

  @TempDir Path folder;
  private Scenario scenario;
  private Path out;
  private Path one;
  private Path two;

  @BeforeEach
  void certifyTwoShards() {
    scenario =
        Samples.scenario(folder, "load: [{rate: 10/s, for: 5s}]\nstop: {at: 2s, grace: 10s}");
    out = folder.resolve("out");
    one = shard("one", FOUR.withShard(1, 2));
    two = shard("two", FOUR.withShard(2, 2));
    assertThat(merge().certificate()).exists();
  }

  @Test
  void theCertificateSaysWhatWasTestedAndWithWhatMargin() throws IOException {
    JsonNode json = Json.read(out.resolve("certificate.json"));
    assertThat(
            Stream.of(
                    "/seed",
                    "/runs",
                    "/runtime",
                    "/version",
                    "/medianTimeToExit",
                    "/worstTimeToExit",
                    "/smallestMargin",
                    "/scenarios/0/digest",
                    "/scenarios/0/scenarioHash",
                    "/scenarios/0/checksRun/no-lost-tasks",
                    "/scenarios/0/runs/1/folder")
                .map(path -> json.at(path).asText()))
        .containsExactly(
            "7",
            "4",
            "process",
            "0.1.0",
            "2.5",
            "4.0",
            "6.0",
            "sha256:aa",
            "sha256:bb",
            "4",
            "../two/story/run-002");
    assertThat(json.at("/scenarios/0/checksNotRun").toString())
        .contains("bounded-admission")
        .doesNotContain("exit-in-grace");
    assertThat(Files.readString(out.resolve("certificate.html")))
        .contains("sha256:aa", "63.2% or more of such signals", "smallest margin 6 s");
  }

  @Test
  void oneShardAloneEarnsNoCertificate() {
    Certification result = new Assessment(List.of(Shard.read(one)), one).conclude();
    assertThat(result.verdict()).isEqualTo(Verdict.PASS);
    assertThat(result.message()).contains("shard 1/2", "--merge");
    assertThat(one.resolve("certificate.json")).doesNotExist();
  }

  @Test
  void aFailedRunWithholdsIt() {
    rewrite(4, story(4).accepted(10).history());
    assertWithheld(
        Verdict.FAIL,
        "1 of 4 runs did not pass",
        "FAIL story run 4, signal at",
        "no-lost-tasks: 1 of 2");
  }

  @Test
  void anInconclusiveRunWithholdsItAndSaysWhatToChange() {
    long at = signal(4);
    rewrite(
        4, new Story().sigterm(at, 10_000).accepted(1).completed(2).exit(at + 10, 143).history());
    assertWithheld(
        Verdict.INCONCLUSIVE,
        "nothing was in flight at the signal",
        "--from and --until",
        "Runs passed with signals from");
  }

  @Test
  void refusesAMissingOrRepeatedShard() {
    assertRefused("Missing shard 2/2", one);
    assertRefused("Shard 1/2 is given twice", one, two, one);
    assertRefused("holds no shard.json", one, folder);
  }

  @Test
  void refusesAnotherPlan() {
    assertRefused("the seed: 7 against 8", one, shard("seed", FOUR.withSeed(8).withShard(2, 2)));
    assertRefused(
        "the number of runs: 4 against 5",
        one,
        shard("runs", CertifyOptions.runs(5).withSeed(7).withShard(2, 2)));
    assertRefused("the number of shards", one, shard("shards", FOUR.withShard(2, 3)));
    assertRefused(
        "signal times",
        one,
        shard("window", FOUR.withShard(2, 2).withWindow(Duration.ofSeconds(1), null)));
  }

  @ParameterizedTest
  @CsvSource({
    "0.1.0, process, sha256:xx, sha256:bb, the artifact of",
    "0.1.0, process, sha256:aa, sha256:xx, in scenario \"story\"",
    "0.1.0, container, sha256:aa, sha256:bb, the runtime",
    "0.2.0, process, sha256:aa, sha256:bb, the Lastcall version"
  })
  void refusesARunOfSomethingElse(
      String version, String runtime, String digest, String hash, String message) {
    History h = story(4).history();
    var other = new Provenance(version, runtime, "", "app.jar", digest, hash, 0, "", null);
    rewrite(
        4,
        new History(
            h.plan(),
            other,
            h.tolerances(),
            h.lives(),
            h.tasks(),
            h.outcomes(),
            h.wordings(),
            h.sightings(),
            h.polls(),
            h.stalls(),
            h.freezes(),
            h.marks(),
            h.faults(),
            h.calls(),
            h.consumptions(),
            h.hold(),
            null));
    assertRefused(message, one, two);
  }

  @Test
  void refusesARunThatIsACopyDamagedOrMissing() throws IOException {
    rewrite(4, story(2).history());
    assertRefused("does not hold the run", one, two);
    Path history = two.resolve("story/run-004").resolve(HistoryFile.NAME);
    Files.write(history, Arrays.copyOf(Files.readAllBytes(history), 100));
    assertRefused("truncated", one, two);
    Files.delete(history);
    assertRefused("holds no history", one, two);
    Files.writeString(two.resolve("shard.json"), "{\"format\": 1}");
    assertRefused("shard.json is damaged", one, two);
  }

  private Path shard(String name, CertifyOptions options) {
    RunSeries series = RunSeries.of(scenario, options);
    Shard shard = new Shard(folder.resolve(name), options, List.of(series), Map.of());
    shard
        .runs()
        .forEach(
            run ->
                HistoryFile.write(
                    series.folder(shard.folder(), run), story(run, signal(series, run)).history()));
    shard.save();
    return shard.folder();
  }

  private long signal(int run) {
    return signal(RunSeries.of(scenario, FOUR), run);
  }

  private long signal(RunSeries series, int run) {
    return series.variant(scenario, run).stop().at().toMillis();
  }

  private Story story(int run) {
    return story(run, signal(run));
  }

  /** Run n takes n seconds to exit. */
  private static Story story(int run, long signal) {
    return new Story()
        .sigterm(signal, 10_000)
        .accepted(signal - 100)
        .completed(signal + 500)
        .exit(signal + run * 1000L, 143);
  }

  private void rewrite(int run, History history) {
    HistoryFile.write(RunSeries.of(scenario, FOUR).folder(two, run), history);
  }

  private Certification merge() {
    return Certifier.merge(List.of(two, one), out);
  }

  private void assertWithheld(Verdict verdict, String... message) {
    Certification result = merge();
    assertThat(result.verdict()).isEqualTo(verdict);
    assertThat(result.message()).startsWith("WITHHELD").contains(message);
    assertThat(out).isEmptyDirectory();
  }

  private void assertRefused(String message, Path... shards) {
    assertThatThrownBy(() -> Certifier.merge(List.of(shards), out))
        .isInstanceOf(SetupException.class)
        .hasMessageContaining(message);
    assertThat(out.toFile().list()).containsOnly("certificate.html", "certificate.json");
  }
}
