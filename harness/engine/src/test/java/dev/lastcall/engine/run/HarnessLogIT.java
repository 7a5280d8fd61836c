package dev.lastcall.engine.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lastcall.engine.http.TargetClient;
import dev.lastcall.engine.log.Secrets;
import dev.lastcall.report.OutputFiles;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs on the packaged jar, where Jetty and its logging are relocated. */
class HarnessLogIT {
  private static final String SHADED = "dev.lastcall.engine.shaded.";
  @TempDir Path folder;
  private final Secrets secrets = new Secrets(name -> "hunter2-hunter2");

  private static void jettyLogs(String level, String text) throws ReflectiveOperationException {
    Object logger =
        Class.forName(SHADED + "slf4j.LoggerFactory")
            .getMethod("getLogger", String.class)
            .invoke(null, SHADED + "jetty.client.HttpClient");
    Class.forName(SHADED + "slf4j.Logger").getMethod(level, String.class).invoke(logger, text);
  }

  @Test
  void keepsWhatJettyLogsWithoutSecretsOrDebugLines() throws Exception {
    secrets.learn("TOKEN");
    try (var log = new HarnessLog(folder, secrets)) {
      new TargetClient().close();
      jettyLogs("debug", "detail");
      assertThat(folder).isEmptyDirectory();
      jettyLogs("info", "a listener failed on hunter2-hunter2");
    }
    jettyLogs("warn", "after the run");
    assertThat(folder.resolve("harness.log"))
        .content()
        .contains("a listener failed")
        .doesNotContain("hunter2", "after the run");
    OutputFiles.EVIDENCE.removeFrom(folder);
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void aStepThatOutlivesItsPlanLeavesAThreadDump() {
    CompletableFuture<String> said = new CompletableFuture<>();
    Progress progress =
        new Progress() {
          @Override
          public void step(String what) {
            said.complete(what);
          }
        };
    try (var log = new HarnessLog(folder, secrets);
        var watchdog = new Watchdog(log, progress)) {
      watchdog.expect("starting", Duration.ofDays(1));
      watchdog.expect("the load", Duration.ofMillis(1));
      assertThat(said.join())
          .startsWith("the load has outlived its plan of 1 ms")
          .endsWith("harness.log");
    }
    assertThat(folder.resolve("harness.log"))
        .content()
        .contains("aStepThatOutlivesItsPlanLeavesAThreadDump")
        .doesNotContain("starting has");
  }
}
