package dev.lastcall.files.read;

import static dev.lastcall.files.read.Examples.changed;
import static dev.lastcall.files.read.Examples.read;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Submit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

class BadScenarioTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvFileSource(resources = "bad-scenarios.csv", delimiterString = " | ", quoteCharacter = '`')
  void aMistakeIsRefusedAtItsLine(String changes, int line, String message) {
    String yaml =
        changed(
            changes
                .replace("<LF>", "\n")
                .replace("<TAB>", "\t")
                .replace("<NBSP>", "\u00a0")
                .split(" ; ", -1));

    assertThatThrownBy(() -> read(folder, yaml))
        .isInstanceOf(SetupException.class)
        .hasMessageStartingWith(folder.resolve("s.yaml") + ":" + line + ": ")
        .hasMessageContaining(message);
  }

  @Test
  void theCaretStandsUnderTheMistake() {
    assertThatThrownBy(
            () -> read(folder, changed("stop: {at: 2s, grase: 10s}").replace("\n", "\r\n")))
        .hasMessageContaining(
            "s.yaml:6: stop.grase: unknown key. Did you mean \"grace\"? Valid here: at, when,")
        .hasMessageEndingWith("\n    stop: {at: 2s, grase: 10s}\n                   ^");
  }

  @Test
  void anUnsetVariableIsRefusedWhenTheCallerAsks() throws IOException {
    Path file =
        Examples.write(
            folder, changed("submit: {path: '/${id}', headers: {Authorization: '${env:TOKEN}'}}"));

    assertThat(
            ((Submit.Http) ScenarioReader.read(file, "TOKEN"::equals).workloads().get(0).submit())
                .headers())
        .containsValue("${env:TOKEN}");
    assertThatThrownBy(() -> ScenarioReader.read(file, name -> false))
        .hasMessageContaining(
            "s.yaml:3: submit.headers.Authorization: the environment variable TOKEN is not set");
  }

  @Test
  void aFileThatIsNotUnicodeIsNamed() throws IOException {
    Path file = Files.writeString(folder.resolve("s.yaml"), changed("name: größe"), ISO_8859_1);

    assertThatThrownBy(() -> ScenarioReader.read(file)).hasMessageEndingWith("Save it as UTF-8.");
  }

  @Test
  void anEmptyFileIsNamed() {
    assertThatThrownBy(() -> read(folder, "# later\n---\n"))
        .hasMessageContaining("s.yaml is empty");
  }

  @Test
  void aFilePastALimitIsRefusedByThatLimit() {
    StringBuilder laughs = new StringBuilder("x-0: &a0 [a, a, a, a, a, a, a, a, a]\n");
    for (int i = 1; i < 20; i++) {
      laughs.append("x-" + i + ": &a" + i + " [" + ("*a" + (i - 1) + ", ").repeat(9) + "]\n");
    }
    Map.of(
            "8 MB",
            "#".repeat((8 << 20) + 1),
            "100 levels of nesting",
            "target: " + "[".repeat(100_000),
            "1,000 aliases",
            "x-a: &a b\nx-b: [" + "*a, ".repeat(1001) + "]",
            "500,000 values",
            laughs.toString())
        .forEach(
            (limit, yaml) ->
                assertThatThrownBy(() -> read(folder, yaml))
                    .isInstanceOf(SetupException.class)
                    .hasMessageContaining("over the limit of " + limit)
                    .message()
                    .hasSizeLessThan(600));
  }
}
