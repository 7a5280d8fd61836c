package dev.lastcall.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lastcall.history.History;
import dev.lastcall.scenario.SetupException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Seeded mutations of a saved history. {@code -Dfuzz.rounds=N} runs more of them. */
class HistoryFuzzTest {
  private static final int ROUNDS = Integer.getInteger("fuzz.rounds", 250);
  private static final Pattern TOKEN =
      Pattern.compile("-?[\\d.]+|null|true|false|\"[\\w-]+\"|[\\[\\]{},:]");
  private static final List<String> REPLACEMENTS =
      List.of(
          "",
          "null",
          "0",
          "1",
          "2",
          "-1",
          "-2",
          "-5000000",
          "2147483647",
          "100000000000000",
          "-100000000000000",
          "9223372036854775807",
          "1e999",
          "1e300",
          "0.5",
          "\"NaN\"",
          "true",
          "[]",
          "{}",
          "[",
          "}",
          "\"running\"",
          "\"signal\"");

  @TempDir Path folder;

  @Test
  void damagedBytesAreRefusedOrChangeNothing() throws IOException {
    History history = Stories.hostile();
    HistoryFile.write(folder, history);
    byte[] whole = Files.readAllBytes(file());
    Random random = new Random(1);
    for (int round = 0; round < ROUNDS; round++) {
      byte[] bytes = whole.clone();
      bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
      Files.write(file(), bytes);
      read().ifPresent(read -> assertThat(read).isEqualTo(history));
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void changedValuesAreRefusedOrCanBeReported(boolean replicas) throws IOException {
    HistoryFile.write(folder, replicas ? Stories.rollout().history() : Stories.hostile());
    String json;
    try (var in = new GZIPInputStream(Files.newInputStream(file()))) {
      // The polls would otherwise take most of the mutations.
      json =
          new String(in.readAllBytes(), UTF_8)
              .replaceFirst("(\"polls\":\\[\\[0,1000]).*?]]", "$1]");
    }
    List<MatchResult> tokens = TOKEN.matcher(json).results().toList();
    Random random = new Random(2);
    int reported = 0;
    for (int round = 0; round < ROUNDS; round++) {
      MatchResult token = tokens.get(random.nextInt(tokens.size()));
      String changed =
          json.substring(0, token.start())
              + REPLACEMENTS.get(random.nextInt(REPLACEMENTS.size()))
              + json.substring(token.end());
      try (var out = new GZIPOutputStream(Files.newOutputStream(file()))) {
        out.write(changed.getBytes(UTF_8));
      }
      Optional<History> read = read();
      if (read.isPresent()) {
        assertThat(Stories.report(folder, read.get()).resolve("report.html")).isNotEmptyFile();
        reported++;
      }
    }
    assertThat(reported).isBetween(ROUNDS / 50, ROUNDS / 2);
  }

  private Optional<History> read() {
    try {
      return Optional.of(HistoryFile.read(folder));
    } catch (SetupException refusal) {
      assertThat(refusal).hasMessageStartingWith("Cannot read " + file());
      return Optional.empty();
    }
  }

  private Path file() {
    return folder.resolve(HistoryFile.NAME);
  }
}
