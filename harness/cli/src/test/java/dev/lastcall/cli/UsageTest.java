package dev.lastcall.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UsageTest {
  private final StringWriter printed = new StringWriter();
  @TempDir Path folder;

  private int lastcall(String... args) {
    PrintWriter both = new PrintWriter(printed);
    return Main.commandLine().setOut(both).setErr(both).execute(args);
  }

  private String scenario(String name, String target) throws IOException {
    String text =
"""
name: same
target: {%s}
submit: {path: '/${id}'}
outcomes: response
load: [{burst: 1}]
""";
    return Files.writeString(folder.resolve(name), text.formatted(target)).toString();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "frobnicate",
        "run",
        "run --frobnicate x.yaml",
        "run missing.yaml",
        "check missing"
      })
  void badUsageExits3WithoutAStackTrace(String args) {
    assertThat(lastcall(args.split(" "))).isEqualTo(3);
    assertThat(printed.toString()).isNotBlank().doesNotContain("\tat ");
  }

  @Test
  void noCommandIsBadUsage() {
    assertThat(lastcall()).isEqualTo(3);
  }

  @Test
  void anUnknownKeyIsRefusedWithItsLine() throws IOException {
    assertThat(lastcall("run", scenario("a.yaml", "image: app, redy: /"))).isEqualTo(3);
    assertThat(printed.toString()).contains("a.yaml:2", "ready");
  }

  @Test
  void whatTheRuntimeCannotHonourIsRefusedBeforeAnythingStarts() throws IOException {
    Path out = folder.resolve("out");
    assertThat(
            lastcall(
                "run",
                scenario("a.yaml", "image: app"),
                "--runtime",
                "process",
                "--out",
                out.toString()))
        .isEqualTo(3);
    assertThat(printed.toString()).contains("image");
    assertThat(out).doesNotExist();
  }

  @Test
  void twoScenariosMayNotShareAFolder() throws IOException {
    assertThat(lastcall("run", scenario("a.yaml", "image: a"), scenario("b.yaml", "image: b")))
        .isEqualTo(3);
    assertThat(printed.toString()).contains("are both named \"same\"");
  }

  @Test
  void doctorSaysWhereScenariosWillRun() {
    assertThat(lastcall("doctor")).isZero();
    assertThat(printed.toString())
        .contains("container runtime:", "process runtime: usable", "Scenarios will run on");
  }
}
