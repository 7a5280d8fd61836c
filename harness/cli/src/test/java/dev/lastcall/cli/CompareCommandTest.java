package dev.lastcall.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lastcall.history.History;
import dev.lastcall.report.HistoryFile;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CompareCommandTest {
  private static final String RELEASED = "../../reports/src/test/resources/format-1-restart";

  private final StringWriter printed = new StringWriter();

  @TempDir Path folder;

  @Test
  void eachResultHasItsExitCode() {
    History history = HistoryFile.read(Path.of(RELEASED));
    assertThat(compare(RELEASED, RELEASED)).as("%s", printed).isZero();
    assertThat(printed.toString()).startsWith("old: ").contains("\nNO WORSE: ");

    HistoryFile.write(folder, history.with(History::outcomes, List.of()));
    assertThat(compare(RELEASED, folder.toString(), "--markdown")).as("%s", printed).isOne();
    assertThat(printed.toString()).startsWith("## WORSE: ");

    HistoryFile.write(folder, history.with(History::cutShort, "it was interrupted"));
    assertThat(compare(RELEASED, folder.toString())).isEqualTo(2);

    assertThat(compare(RELEASED, "missing")).isEqualTo(3);
    assertThat(printed.toString()).startsWith("missing is not a folder.");
    assertThat(compare(RELEASED)).isEqualTo(3);
  }

  private int compare(String... args) {
    printed.getBuffer().setLength(0);
    PrintWriter both = new PrintWriter(printed);
    return Main.commandLine()
        .setOut(both)
        .setErr(both)
        .execute(Stream.concat(Stream.of("compare"), Stream.of(args)).toArray(String[]::new));
  }
}
