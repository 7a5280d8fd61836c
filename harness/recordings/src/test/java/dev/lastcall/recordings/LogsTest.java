package dev.lastcall.recordings;

import static dev.lastcall.recordings.SampleFiles.combined;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LogsTest {
  private SampleFiles samples;

  @BeforeEach
  void folder(@TempDir Path folder) {
    samples = new SampleFiles(folder);
  }

  @Test
  void countsACombinedLogWhoseLinesAreOutOfOrder() {
    Recording log =
        samples.read(combined(3, "GET /") + combined(0, "GET /") + combined(3, "GET /"));
    assertThat(log.counts()).containsExactly(1, 0, 0, 2);
    assertThat(log.exact()).isFalse();
    assertThat(log.span()).isEqualTo("from 2026-03-01 13:00:00 to 2026-03-01 13:00:04 +01:00");
  }

  @Test
  void takesALoadBalancersArrivalAndNotItsResponseTime() {
    String line =
        "h2 2026-03-01T12:00:30.000001Z app/shop/1 192.0.2.7:1 - -1 -1 -1 503 - 9 9 \"POST"
            + " https://shop.example:443%s HTTP/2.0\" \"An \\\"odd\\\" agent\" - - arn:x \"Root=1\""
            + " \"-\" \"-\" 0 2026-03-01T12:00:0%sZ \"forward\" \"-\" \"-\"~";
    String log =
        line.formatted("/jobs", "0.250000")
            + line.formatted("/health", "1.000000")
            + line.formatted("/jobs?a=1", "2.500000");
    assertThat(samples.read(log).counts()).containsExactly(1, 1, 1);
    assertThat(samples.read(log, "path=POST /jobs").arrivals()).containsExactly(250_000, 2_500_000);
  }

  @Test
  void keepsEnvoysMillisecondsAndItsRequestsWithoutAStatus() {
    Recording log =
        samples.read(
            "[2026-03-01T12:00:01.310Z] \"POST /jobs HTTP/2\" 0 DC 1 0 9 - \"-\" \"a\" \"b\" \"c\""
                + " \"-\"~[2026-03-01T12:00:00.020Z] \"- - -\" 200 - 1 0 9 9 \"-\" \"a\" \"b\""
                + " \"c\" \"-\"~");
    assertThat(log.arrivals()).containsExactly(20_000, 1_310_000);
  }

  @Test
  void aFilterMovesNoSecond() {
    String log =
        combined(0, "GET /health") + combined(1, "POST /jobs") + combined(2, "GET /jobs/7");
    assertThat(samples.read(log, "path=/jobs").counts()).containsExactly(0, 1, 1);
    assertThat(samples.read(log, "path=post /jobs").counts()).containsExactly(0, 1, 0);
    assertThatThrownBy(() -> samples.read(log, "path=/job5"))
        .hasMessageContaining("no request's path starts with \"/job5\"");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "from=1s&to=3",
        "from=13:00:01&to=13:00:03",
        "from=2026-03-01T12:00:01Z&to=2026-03-01 13:00:03",
        "from=12:00:01&to=1772366403000&zone=UTC"
      })
  void cutsAWindow(String options) {
    String log =
        IntStream.range(0, 5)
            .mapToObj(s -> combined(s, "GET /").repeat(s + 1))
            .collect(Collectors.joining());
    assertThat(samples.read(log, options).counts()).containsExactly(2, 3);
  }

  @Test
  void showsAFewUnreadableLinesAndRefusesMore() {
    String log = combined(0, "GET /").repeat(50);
    assertThat(samples.read(log + "torn \u001b[31m line~").notes())
        .singleElement()
        .asString()
        .contains("Skipped 1 line", "line 51: \"torn  [31m line\"");
    assertThatThrownBy(() -> samples.read(log + "torn~".repeat(6)))
        .hasMessageContaining("6 lines could not be read");
  }

  @Test
  void readsLinesCopiedFromATerminalOrAPage() {
    String line = "[2026-03-01T12:00:00.020Z] \"GET / HTTP/2\" 200~";
    assertThat(samples.read(line + "\u001b[32m" + line + line.replace(' ', '\u00a0')).counts())
        .containsExactly(3);
  }

  @Test
  void reportsALongSilence() {
    assertThat(samples.read(combined(0, "GET /") + combined(91, "GET /")).notes())
        .singleElement()
        .asString()
        .contains("90 s, from second 1");
  }

  @Test
  void aStrayDateNeedsAWindow() {
    String log = combined(-400 * 86_400, "GET /") + combined(0, "GET /");
    assertThatThrownBy(() -> samples.read(log)).hasMessageContaining("limit of 31 days");
    assertThat(samples.read(log, "from=2026-03-01 13:00:00").counts()).containsExactly(1);
  }

  @Test
  void refusesALineWithoutEnd() {
    assertThatThrownBy(() -> samples.read(combined(0, "GET /") + "x".repeat(4_200_000)))
        .hasMessageContaining("limit of 4,000,000 characters");
  }
}
