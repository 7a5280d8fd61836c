package dev.lastcall.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CertifyCommandTest {
  @TempDir Path out;

  @ParameterizedTest
  @CsvSource({
    "missing.yaml, missing.yaml",
    "a.yaml --shard 2, --shard takes I/N",
    "a.yaml --shard 0/2, Shards count from 1",
    "a.yaml --runs 0, from 1 to 10000",
    "--merge missing, holds no shard.json",
    "--merge missing --runs 3, --runs does not go with --merge"
  })
  void badInputIsRefusedAndLeavesNoOldCertificate(String arguments, String message)
      throws IOException {
    Files.writeString(out.resolve("certificate.json"), "{}");
    Files.writeString(out.resolve("certificate.html"), "old");
    StringWriter err = new StringWriter();
    String[] words =
        Stream.concat(
                Stream.of("certify", "--out", out.toString()),
                Pattern.compile(" ").splitAsStream(arguments))
            .toArray(String[]::new);
    assertThat(Main.commandLine().setErr(new PrintWriter(err)).execute(words)).isEqualTo(3);
    assertThat(err.toString()).contains(message).doesNotContain("\tat ");
    assertThat(out).isEmptyDirectory();
  }
}
