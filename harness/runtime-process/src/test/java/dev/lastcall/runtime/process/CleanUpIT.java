package dev.lastcall.runtime.process;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.lastcall.engine.dependency.postgres.PostgresSpec;
import dev.lastcall.engine.proxy.ToxiproxySpec;
import dev.lastcall.engine.runtime.Doomed;
import dev.lastcall.engine.runtime.NeedsToxiproxy;
import dev.lastcall.engine.runtime.Reach;
import dev.lastcall.engine.runtime.Runtimes;
import dev.lastcall.engine.runtime.ServiceRuntime;
import dev.lastcall.engine.runtime.Show;
import dev.lastcall.engine.runtime.Stage;
import dev.lastcall.scenario.Artifact;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
class CleanUpIT {
  @TempDir Path folder;

  @BeforeEach
  void needsToxiproxy() {
    NeedsToxiproxy.on("process");
  }

  @Test
  void anExceptionLeavesNothingRunning() {
    List<ProcessHandle> before = ProcessHandle.current().descendants().toList();
    List<ProcessHandle> started = new ArrayList<>();

    assertThatThrownBy(
            () -> {
              try (ServiceRuntime runtime = Runtimes.open("process")) {
                Stage neverClosed = runtime.stage();
                neverClosed.lease(new PostgresSpec(), Reach.DIRECT);
                neverClosed.lease(new ToxiproxySpec(), Reach.DIRECT);
                Show.open(neverClosed, Show.target(new Artifact.Jar(Show.jar(folder))))
                    .ask("/spawn");
                ProcessHandle.current()
                    .descendants()
                    .filter(process -> !before.contains(process))
                    .forEach(started::add);
                assertWholeCast(started);
                Thread.currentThread().interrupt();
                throw new IllegalStateException("in mid-run");
              }
            })
        .hasMessage("in mid-run");
    assertThat(Thread.interrupted()).isTrue();
    assertThat(started).noneMatch(CleanUpIT::runs);
  }

  @Test
  void ctrlCReachesOnlyTheHarnessWhichThenStopsTheRest() throws Exception {
    try (Doomed harness = Doomed.start("process", Show.jar(folder), "postgres")) {
      List<ProcessHandle> started = harness.jvm().descendants().toList();
      assertWholeCast(started);
      assertThat(started).noneMatch(process -> group(process) == harness.jvm().pid());

      assertThat(harness.signalGroup("INT")).isEqualTo(130);
      assertThat(harness.said()).endsWith("evidence: here, true, life, args []\n");
      assertThat(started).noneMatch(CleanUpIT::runs);
    }
  }

  @Test
  void aKilledHarnessLeavesNoProcessAndNoFolder() throws Exception {
    try (Doomed harness = Doomed.start("process", Show.jar(folder), "postgres")) {
      List<ProcessHandle> started = harness.jvm().descendants().toList();
      assertWholeCast(started);
      Path work = Path.of(harness.said().replaceFirst("(?s).*running in ", "").strip());
      assertThat(work).exists();

      assertThat(harness.signalGroup("KILL")).isEqualTo(137);
      await()
          .atMost(Show.PATIENCE)
          .untilAsserted(() -> assertThat(started).noneMatch(CleanUpIT::runs));
      assertThat(work).doesNotExist();
    }
  }

  /** A process that has ended counts as alive until it is reaped, but has no command. */
  static boolean runs(ProcessHandle process) {
    return process.isAlive() && process.info().command().isPresent();
  }

  private static void assertWholeCast(List<ProcessHandle> processes) {
    assertThat(
            processes.stream()
                .flatMap(process -> process.info().command().stream())
                .collect(Collectors.joining(" ")))
        .contains("/java", "/sleep", "/postgres", "server");
  }

  private static long group(ProcessHandle process) {
    try {
      return Long.parseLong(
          Files.readString(Path.of("/proc/" + process.pid() + "/stat"))
              .replaceFirst(".*\\) ", "")
              .split(" ", -1)[2]);
    } catch (IOException ended) {
      return 0;
    }
  }
}
