package dev.lastcall.report;

import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lastcall.history.History;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class OutputFilesTest {
  /** What 0.1.0 wrote, with each page cut after its twelfth line. */
  private static final Path RELEASED = Path.of("src/test/resources/format-1/unsealed");

  private static final List<String> LOOKALIKES =
      List.of(
          "mine",
          "{}",
          "[1]",
          "{\"format\": 1, \"verdict\": \"pass\", \"runs\": 3}",
          "<!doctype html>\n<html lang=\"en\">\n<head>\n<title>Lastcall suite</title>",
          "## PASS: our release\n\nRan it by hand.\n",
          "## PASS: 2 of 2 runs passed\n\n- **PASS** a\n\nSigned off by Kim.\n",
          "+1.000 looks right\nbut this does not\n",
          """
          <?xml version="1.0" encoding="UTF-8"?>
          <testsuite name="a" tests="1">
            <testcase classname="a" name="adds" time="0"></testcase>
          </testsuite>
          """);

  @TempDir Path folder;

  static Stream<String> names() {
    return Stream.of(OutputFiles.values()).flatMap(group -> group.names().stream()).distinct();
  }

  private static Stream<OutputFiles> groupsWith(String name) {
    return Stream.of(OutputFiles.values()).filter(group -> group.names().contains(name));
  }

  private void assertForeign(String name) {
    assertThat(groupsWith(name))
        .allSatisfy(
            group -> {
              assertThatThrownBy(() -> group.requireFreeIn(folder))
                  .hasMessageStartingWith(folder.resolve(name) + " is in the way");
              group.removeFrom(folder);
            });
    assertThat(folder.toFile().list()).contains(name);
  }

  @ParameterizedTest
  @MethodSource("names")
  void aUsersFileFolderOrLinkIsRefusedAndKept(String name) throws IOException {
    Path file = folder.resolve(name);
    for (String text : LOOKALIKES) {
      Files.writeString(file, text);
      assertForeign(name);
    }
    Files.delete(file);
    Files.createDirectory(file);
    assertForeign(name);
    for (Path linked : List.of(RELEASED.resolve("run").resolve(name), Path.of("missing"))) {
      Files.delete(file);
      Files.createSymbolicLink(file, linked.toAbsolutePath());
      assertForeign(name);
    }
  }

  @Test
  void everyFileOfTheFirstReleaseIsKnown() throws IOException {
    try (Stream<Path> all = Files.walk(RELEASED)) {
      assertThat(all.filter(Files::isRegularFile))
          .allMatch(Authorship::isLastcalls)
          .map(file -> file.getFileName().toString())
          .hasSameElementsAs(
              names().filter(name -> !name.equals(OutputFiles.HARNESS_LOG)).toList());
    }
  }

  @Test
  void whatIsWrittenTodayIsKnownAndRemovedWithItsDrafts() throws IOException {
    for (History history : List.of(Stories.clean().history(), Stories.lossy().history())) {
      HistoryFile.write(folder, history);
      Stories.report(folder, history);
      Files.createFile(folder.resolve(".report.html." + UUID.randomUUID()));
      Files.createFile(folder.resolve(".report.html.swp"));
      OutputFiles.REPORTS.removeFrom(folder);
      OutputFiles.EVIDENCE.removeFrom(folder);
      assertThat(folder.toFile().list()).containsExactly(".report.html.swp");
      Files.delete(folder.resolve(".report.html.swp"));
    }
  }

  @Test
  void evidenceThatWasCutShortIsStillKnown() throws IOException {
    HistoryFile.write(folder, Stories.lossy().history());
    byte[] history = Files.readAllBytes(folder.resolve(HistoryFile.NAME));
    Files.write(folder.resolve(HistoryFile.NAME), Arrays.copyOf(history, history.length - 20));
    Files.writeString(folder.resolve("target.log"), "-0.250 starting\r50%\n+0.0");
    OutputFiles.EVIDENCE.removeFrom(folder);
    assertThat(folder).isEmptyDirectory();
  }

  @ParameterizedTest
  @ValueSource(strings = {"report.html", "summary.md", "junit.xml"})
  void aReportThatTheUserHasEditedIsTheirs(String name) throws IOException {
    Stories.report(folder, Stories.clean().history());
    Path file = folder.resolve(name);
    String written = Files.readString(file);
    Files.writeString(file, "Looks good.\n", APPEND);
    assertThat(Authorship.isLastcalls(file)).isFalse();
    Files.writeString(file, written.replace("no-lost-tasks", "NO-LOST-TASKS"));
    assertThatThrownBy(() -> Stories.report(folder, Stories.clean().history()))
        .hasMessageContaining(name + " is in the way");
  }
}
