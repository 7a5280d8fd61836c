package dev.lastcall.engine.compare;

import static dev.lastcall.engine.compare.Saved.clean;
import static dev.lastcall.engine.compare.Saved.losing;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lastcall.engine.certify.Certifier;
import dev.lastcall.report.HistoryFile;
import dev.lastcall.report.SuiteIndex;
import dev.lastcall.report.compare.Change;
import dev.lastcall.scenario.SetupException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SavedRunsTest {
  @TempDir Path folder;

  @Test
  void aCertificationIsItsPlannedAndAimedRunsAndNoLeftovers() throws IOException {
    Path shard = shard(1, 1);
    Path plan = shard.resolve("shard.json");
    Files.writeString(
        plan, Files.readString(plan).replace("\"bounds\"", "\"steps\": [\"submit\"], \"bounds\""));
    new Saved(shard)
        .run("story/aimed-submit", clean(500).history())
        .run("story/aimed-call.db", losing(500, 1))
        .run("story/run-003", losing(500, 1))
        .run("story/run-001/rechecked/x", losing(500, 1))
        .run("other/run-001", losing(500, 1));

    assertThat(names(shard)).containsExactly("aimed-submit", "run-001", "run-002");
  }

  @Test
  void aMergedCertificateLeadsToItsShardsAndOneShardIsNotTheWhole() throws IOException {
    Path one = shard(1, 2);
    Path two = shard(2, 2);
    Path merged = folder.resolve("merged");
    Certifier.merge(List.of(one, two), merged);

    assertThat(names(merged)).containsExactly("run-001", "run-002");
    assertThat(Comparer.compare(merged, folder.resolve("shards")).change())
        .isEqualTo(Change.NO_WORSE);
    assertThat(Comparer.compare(merged, one).change()).isEqualTo(Change.NOT_COMPARED);
    assertThat(new SavedRuns(one).gaps).singleElement().asString().contains("1 of 2 shards");

    Files.move(two, folder.resolve("gone"));
    assertRefused(merged, "run-002, which is missing");
  }

  @Test
  void aCallThatDidNotEndIsNotCalledNoWorse() {
    Path out = new Saved(folder).runs(clean(500)).folder();
    SuiteIndex.write(
        out, List.of(out.resolve("story/run-001"), out.resolve("story/run-002")), false);

    assertThat(Comparer.compare(out, out).change()).isEqualTo(Change.NOT_COMPARED);
  }

  @Test
  void aRunOfTheFirstFormatIsCompared() {
    Path released = Path.of("../../reports/src/test/resources/format-1-restart");

    assertThat(Comparer.compare(released, released).scenarios().get(0).rows())
        .filteredOn(row -> row.measure().equals("time to exit"))
        .singleElement()
        .satisfies(row -> assertThat(row.newer()).matches("[\\d.]+ m?s"))
        .satisfies(row -> assertThat(row.change()).isEqualTo(Change.NO_WORSE));
  }

  @Test
  void refusesWhatIsNoRunOrNotOneBuilds() throws IOException {
    assertRefused(folder.resolve("absent"), "is not a folder");
    assertRefused(folder, "holds no run");

    new Saved(folder.resolve("a")).runs(clean(500));
    new Saved(folder.resolve("b")).runs(clean(500));
    assertRefused(folder, "of different builds");

    Path run = folder.resolve("a/story/run-001");
    Files.writeString(run.resolve(HistoryFile.NAME), "not gzip");
    assertRefused(folder.resolve("a"), "it is damaged");

    Files.delete(run.resolve(HistoryFile.NAME));
    Files.writeString(run.resolve("target.log"), "+0.100 started\n");
    assertRefused(folder.resolve("a"), "holds no history");
  }

  /** One of so many parts of two runs, as version 0.1.0 saved it. */
  private Path shard(int shard, int shards) throws IOException {
    Path out = folder.resolve("shards/" + shard);
    for (int run = shard; run <= 2; run += shards) {
      HistoryFile.write(out.resolve("story/run-00" + run), clean(run * 300L).history());
    }
    Files.writeString(
        out.resolve("shard.json"),
        """
        {"format": 1, "shard": %s, "shards": %s, "runs": 2, "seed": 0, "scenarios": [{"name": "story",
          "scenarioHash": null, "signals": [600000], "from": 300000, "until": 900000, "bounds": []}]}
        """
            .formatted(shard, shards));
    return out;
  }

  private static List<String> names(Path folder) {
    return new SavedRuns(folder).folders.stream().map(it -> it.getFileName().toString()).toList();
  }

  private static void assertRefused(Path folder, String message) {
    assertThatThrownBy(() -> Comparer.compare(folder, folder))
        .isInstanceOf(SetupException.class)
        .hasMessageContaining(message);
  }
}
