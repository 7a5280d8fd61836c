package dev.lastcall.report.page;

import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LogExcerptTest {
  @TempDir Path folder;

  @Test
  void keepsTheLinesAroundTheSignalAndTheLastOnes() throws IOException {
    Path log =
        Files.write(
            folder.resolve("target.log"),
            IntStream.range(0, 1000).mapToObj(i -> "+" + i + ".000 line " + i).toList());
    List<String> lines = texts(log, 500_500_000);
    assertThat(lines)
        .hasSize(203)
        .startsWith("… 471 lines in target.log", "line 471")
        .containsSequence("line 500", "SIGTERM", "line 501")
        .containsSequence("line 620", "… 329 lines in target.log", "line 950")
        .endsWith("line 999");
  }

  @Test
  void showsUnstampedOverlongAndMalformedLines() throws IOException {
    Path log =
        Files.writeString(
            folder.resolve("target.log"), "-0.500 up\n[cut]\n+0.100 " + "x".repeat(9000) + "\n");
    Files.write(log, new byte[] {(byte) 0xff}, APPEND);
    assertThat(texts(log, 0))
        .containsExactly("up", "[cut]", "SIGTERM", "x".repeat(600) + "…", "\ufffd");
  }

  private static List<String> texts(Path log, long signal) {
    return LogExcerpt.read(
            log, signal, List.of(new TimelineEvent("SIGTERM", "stop", signal, signal, false)))
        .stream()
        .map(LogExcerpt.Line::text)
        .toList();
  }
}
