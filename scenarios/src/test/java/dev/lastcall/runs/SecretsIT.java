package dev.lastcall.runs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lastcall.engine.run.RunResult;
import dev.lastcall.junit.Lastcall;
import dev.lastcall.report.TerminalReport;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.Target;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** No file of a run, and nothing that is printed of it, holds a secret. */
class SecretsIT {
  private static final String SECRET = "hunter2hunter2";

  // Only processes can run a command.
  @RegisterExtension static Lastcall lastcall = Lastcall.on("process");
  @TempDir Path folder;

  private static void assertKeptSecret(RunResult run) throws IOException {
    assertThat(TerminalReport.render(run.history(), run.judgement())).doesNotContain(SECRET);
    try (Stream<Path> files = Files.list(run.folder())) {
      assertThat(files)
          .hasSize(6)
          .allSatisfy(
              file -> {
                try (InputStream raw = Files.newInputStream(file)) {
                  InputStream in = file.toString().endsWith(".gz") ? new GZIPInputStream(raw) : raw;
                  assertThat(new String(in.readAllBytes(), UTF_8).contains(SECRET))
                      .as("%s holds the secret", file)
                      .isFalse();
                }
              });
    }
  }

  @Test
  void inAnIdThatTheServerAssigned() throws IOException {
    RunResult run =
        lastcall.run(
            new JobsScenario(folder)
                .env("ASSIGN", "1")
                .env("ID_SECRET", SECRET)
                .env("LOSE", "4")
                .key("submit", "{path: /jobs, id-from: location}")
                .key("stop", "{at: 600ms, grace: 20s}")
                .key("load", "[{rate: 20/s, for: 500ms}]")
                .read());
    assertThat(run.judgement().lost())
        .map(task -> run.history().tasks().get(task).id())
        .containsExactly("[hidden]4");
    assertKeptSecret(run);
  }

  @Test
  void inTheTargetsCommandAndInAVariableThatTheCallerSet() throws IOException {
    Path file = new JobsScenario(folder).write();
    String command =
        "command: ['%s', -Down=%s, -jar, jobs.jar, --password=%s]"
            .formatted(Path.of(System.getProperty("java.home"), "bin", "java"), SECRET, SECRET);
    Scenario written =
        Lastcall.read(
            Files.writeString(file, Files.readString(file).replace("jar: jobs.jar", command)));
    Target target = written.target().withEnv("DB_PASSWORD", folder.getFileName().toString());
    RunResult run = lastcall.run(written.withTarget(target.withEnv("API_KEY", SECRET)));
    assertThat(run.history().provenance().repeat()).contains(file.toString());
    assertThat(run.folder().resolve("target.log")).content().contains("null and [hidden]");
    assertThat(run.history().provenance().repeat()).endsWith("--env 'API_KEY=${env:API_KEY}'");
    assertThat(run.history().provenance().artifact()).endsWith("--password=[hidden]");
    assertKeptSecret(run);
  }
}
