package dev.lastcall.mysql;

import static dev.lastcall.engine.dependency.FilesAndQueries.write;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lastcall.engine.run.Progress;
import dev.lastcall.engine.run.RunResult;
import dev.lastcall.engine.run.Runner;
import dev.lastcall.files.read.ScenarioReader;
import dev.lastcall.verdict.Judgement;
import dev.lastcall.verdict.Verdict;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Scenario files, run and judged, on a target with the driver that the product's users have. */
abstract class WholeRunCases {
  private static final String SCENARIO =
      """
      target:
        jar: app.jar
        args: [%s]
        env: {HOST: '${host}', PORT: '${port}', DB_URL: '${db.jdbc-url}'}
      dependencies:
        db: {%s: {init: schema.sql}}
      submit: {path: '/tasks/${id}', ids: uuid}
      outcomes:
        sql: select id, done from tasks
        states: {completed: [1]}
      load: [{burst: 10}]
      stop: {at: 500ms, grace: 10s, restart: false}
      faults: [%s]
      """;

  private final ServerUnderTest server;
  @TempDir Path folder;

  WholeRunCases(ServerUnderTest server) {
    this.server = server;
  }

  @Test
  void findsTheTasksThatHaveNoRow() throws Exception {
    Judgement judgement = run("exits", "").judgement();

    assertThat(judgement.finding("no-lost-tasks").verdict()).isEqualTo(Verdict.FAIL);
    assertThat(judgement.lost()).hasSize(10);
  }

  @Test
  void passesATargetThatDrainsThroughAFault() throws Exception {
    Judgement judgement = run("drains", "{at: 0s, target: db, latency: 20ms}").judgement();

    assertThat(judgement.verdict()).as(judgement.toString()).isEqualTo(Verdict.PASS);
  }

  @Test
  void aFaultThatMetNoTrafficTestedNothing() throws Exception {
    RunResult result = run("drains", "{at: 0s, for: 400ms, target: db, latency: 20ms}");

    assertThat(result.judgement().verdict()).isEqualTo(Verdict.INCONCLUSIVE);
    assertThat(result.judgement().findings(Verdict.INCONCLUSIVE))
        .singleElement()
        .satisfies(finding -> assertThat(finding.message()).contains("latency", "no traffic"));
  }

  private RunResult run(String behaviour, String fault) throws Exception {
    buildTarget();
    write(
        folder,
        "schema.sql",
        "create table tasks (id binary(16) primary key, done bit)",
        "run.yaml",
        SCENARIO.formatted(behaviour, server.kind(), fault));
    return new Runner(server.runtime(), Progress.SILENT)
        .run(ScenarioReader.read(folder.resolve("run.yaml")), folder.resolve("out"));
  }

  private void buildTarget() throws Exception {
    Class<?> driver = server.driver().getClass();
    Path library = Path.of(driver.getProtectionDomain().getCodeSource().getLocation().toURI());
    try (FileSystem jar =
        FileSystems.newFileSystem(Files.copy(library, folder.resolve("app.jar")))) {
      String name = LateWriter.class.getName();
      String file = name.replace('.', '/') + ".class";
      Files.createDirectories(jar.getPath(file).getParent());
      Files.copy(Path.of("target/test-classes", file), jar.getPath(file));
      Files.writeString(jar.getPath("META-INF/MANIFEST.MF"), "Main-Class: " + name + "\n");
    }
  }
}
