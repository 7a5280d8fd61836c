package dev.lastcall.files.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lastcall.scenario.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReadyKeysTest {
  @TempDir Path folder;

  @Test
  void tcpIsAWordOrAKey() throws IOException {
    assertThat(read("tcp")).isEqualTo(new Target.Ready(null, null).with(Target.Ready::tcp, true));
    assertThat(read("{tcp: true, port: 9000}"))
        .isEqualTo(read("tcp").with(Target.Ready::port, 9000));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {tcp: true, path: /up}   | ready.tcp: says less than path
          {tcp: true, https: true} | ready.https: needs a path
          {log: ''}                | ready.log: must be text from one line
          {log: 'on ${port}'}      | ready.log: takes no placeholder
          """)
  void whatWouldBeIgnoredOrNeverMatchIsRefused(String ready, String error) {
    assertThatThrownBy(() -> read(ready)).hasMessageContaining(error);
  }

  private Target.Ready read(String ready) throws IOException {
    String yaml =
        """
        target: {image: shop, ready: %s}
        submit: {path: /}
        outcomes: response
        load: [{burst: 1}]
        """
            .formatted(ready);
    Path file = Files.writeString(folder.resolve("shop.yaml"), yaml);
    return ScenarioReader.read(file, name -> true).target().ready();
  }
}
