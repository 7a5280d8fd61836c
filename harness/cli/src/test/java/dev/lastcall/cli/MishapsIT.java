package dev.lastcall.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.lastcall.history.History;
import dev.lastcall.report.HistoryFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Trouble in the harness's own world is never a pass, a hang or the target's fault. */
class MishapsIT {
  private static final String UNDER_LOAD = " [1-9]\\d* accepted";

  @TempDir Path folder;

  private Launched start(Map<String, String> env, String seconds) throws IOException {
    String scenario =
        Launched.demoWith(
            Launched.HOME, folder, "(?s)load:.*", "load: [{rate: 20/s, for: " + seconds + "}]\n");
    Launched run =
        new Launched(
            Launched.HOME, folder, env, "run", scenario, "--runtime", "process", "--out", "out");
    run.awaitOutput(UNDER_LOAD);
    return run;
  }

  private void assertSavedWithoutVerdict(String why) {
    History history = HistoryFile.read(folder.resolve("out/mine"));
    assertThat(history.cutShort()).contains(why);
    assertThat(history.tasks()).isNotEmpty();
    assertThat(folder.resolve("out/mine/report.json"))
        .content()
        .contains("inconclusive")
        .doesNotContain("\"pass\"", "\"fail\"");
  }

  @Test
  void ctrlCSavesTheRunAndStopsEverything() throws Exception {
    try (Launched run = start(Map.of(), "2m")) {
      List<ProcessHandle> started = run.descendants();
      run.signal("INT");
      assertThat(run.exits(130)).contains("Interrupted. The run so far is in");
      assertSavedWithoutVerdict("interrupted");
      await()
          .untilAsserted(() -> assertThat(started).isNotEmpty().noneMatch(ProcessHandle::isAlive));
    }
  }

  @Test
  void aDriverThatIsStalledMakesTheRunInconclusive() throws Exception {
    try (Launched run = start(Map.of(), "4s")) {
      run.signal("STOP");
      // This is the stall itself, not a wait for something.
      TimeUnit.SECONDS.sleep(1);
      run.signal("CONT");
      assertThat(run.exits(2)).contains("INCONCLUSIVE run-valid: the driver fell behind");
    }
  }

  @Test
  void aDependencyThatDiesIsAHarnessError() throws Exception {
    try (Launched run = start(Map.of(), "2m")) {
      run.descendants().stream()
          .filter(p -> p.info().command().orElse("").endsWith("/postgres"))
          .forEach(ProcessHandle::destroyForcibly);
      assertThat(run.exits(3)).containsPattern("ERROR mine: .*(db|database).*(died|stopped)");
      assertSavedWithoutVerdict("stopped");
    }
  }

  @Test
  void aDiskThatFillsIsAHarnessError() throws Exception {
    Path disk = Files.createDirectory(folder.resolve("out"));
    assumeTrue(
        new ProcessBuilder(
                    "mount", "-t", "tmpfs", "-o", "size=4m", "lastcall-test", disk.toString())
                .start()
                .waitFor()
            == 0,
        "mounting a small disk needs root on Linux");
    try (Launched run = start(Map.of(), "2m")) {
      Files.write(disk.resolve("filler"), new byte[3_500_000]);
      assertThat(run.exits(3)).contains("is full");
      assertSavedWithoutVerdict("is full");
    } finally {
      new ProcessBuilder("umount", "-l", disk.toString()).start().waitFor();
    }
  }
}
