package dev.lastcall.recordings;

import static dev.lastcall.recordings.SampleFiles.combined;
import static dev.lastcall.recordings.SampleFiles.gzip;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lastcall.scenario.SetupException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JoinedFilesTest {
  private SampleFiles samples;

  @BeforeEach
  void folder(@TempDir Path folder) {
    samples = new SampleFiles(folder);
  }

  @Test
  void readsGzippedAndPlainPartsInEveryOrder() throws IOException {
    Random random = new Random(1);
    for (int order = 0; order < 16; order++) {
      long[] counts = new long[4];
      byte[][] parts = new byte[4][];
      for (int second = 0; second < 4; second++) {
        // Some parts are larger than the reader's buffers, even when gzipped.
        counts[second] = 1L + random.nextInt(random.nextInt(8) == 0 ? 9000 : 5);
        StringBuilder log = new StringBuilder();
        for (int i = 0; i < counts[second]; i++) {
          log.append(combined(second, "GET /" + random.nextLong()));
        }
        parts[second] = (order >> second & 1) == 0 ? plain(log.toString()) : gzip(log.toString());
      }
      Recording joined = read(parts);
      assertThat(joined.counts()).containsExactly(counts);
      assertThat(joined.notes()).isEmpty();
    }
  }

  @Test
  void aPartMayLackItsLastLineEndOrShareALine() throws IOException {
    String line = combined(0, "GET /");
    assertThat(read(plain(line.strip()), gzip(line.strip()), plain(line)).counts())
        .containsExactly(3);
    Recording split = read(gzip(line.substring(0, 30)), gzip(""), gzip(line.substring(30)));
    assertThat(split.counts()).containsExactly(1);
    assertThat(split.notes()).isEmpty();
  }

  @Test
  void skipsEveryOptionalFieldOfAGzipHeader() throws IOException {
    byte[] bare = gzip(combined(0, "GET /"));
    byte[] start = Arrays.copyOf(bare, 10);
    start[3] = 2 | 4 | 8 | 16;
    byte[] optional = plain("\3\0a\0baccess.log\0a comment\0xx");
    assertThat(read(start, optional, Arrays.copyOfRange(bare, 10, bare.length)).counts())
        .containsExactly(1);
  }

  @Test
  void refusesALaterPartThatIsCutOffAnywhere() throws IOException {
    byte[] whole = gzip(combined(0, "GET /").repeat(20));
    for (int length = 2; length < whole.length; length++) {
      byte[] cut = Arrays.copyOf(whole, length);
      assertThatThrownBy(() -> read(whole, cut)).hasMessageContaining("cut off");
      assertThatThrownBy(() -> read(whole, cut, plain(combined(1, "GET /"))))
          .isInstanceOf(SetupException.class);
    }
  }

  @Test
  void refusesAPartThatIsDamagedOrPackedInAnotherWay() throws IOException {
    String log = combined(0, "GET /").repeat(20);
    byte[] damaged = gzip(log);
    damaged[damaged.length - 6]++;
    assertThatThrownBy(() -> read(damaged)).hasMessageContaining("damaged");
    byte[] zstd = {0x28, (byte) 0xb5, 0x2f, (byte) 0xfd, 4, 0x58, (byte) 0xff, 1, 9};
    assertThatThrownBy(() -> read(gzip(log), zstd)).hasMessageContaining("line 21 is not text");
  }

  @Test
  void joinedTablesMustHaveOneHeader() {
    String first = "\ufeff\"Time\",\"rps\"~12:00:00,5~12:00:01,6~";
    Recording same = samples.read(first + "\ufeff\"Time\",\"rps\"~12:00:02,4");
    assertThat(same.counts()).containsExactly(5, 6, 4);
    assertThat(same.notes()).isEmpty();
    assertThatThrownBy(() -> samples.read(first + "Time,rpm~12:00:02,240"))
        .hasMessageContaining("line 4 starts a table with another header");
    assertThatThrownBy(
            () -> samples.read("Time,a~UTC,req/s~12:00:00,5~12:00:01,6~Time,a~UTC,rpm~12:00:02,60"))
        .hasMessageContaining("line 6 starts a table with another header");
  }

  private static byte[] plain(String text) {
    return text.getBytes(UTF_8);
  }

  private Recording read(byte[]... parts) {
    ByteArrayOutputStream joined = new ByteArrayOutputStream();
    Arrays.stream(parts).forEach(joined::writeBytes);
    return Recording.read(samples.file(joined.toByteArray()), Map.of());
  }
}
