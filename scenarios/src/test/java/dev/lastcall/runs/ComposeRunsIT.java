package dev.lastcall.runs;

import static dev.lastcall.junit.Scenarios.*;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lastcall.engine.run.RunResult;
import dev.lastcall.engine.runtime.NeedsCompose;
import dev.lastcall.engine.runtime.NeedsContainers;
import dev.lastcall.engine.runtime.Runtimes;
import dev.lastcall.engine.runtime.ServiceRuntime;
import dev.lastcall.history.AppliedFault;
import dev.lastcall.junit.Lastcall;
import dev.lastcall.junit.ScenarioSpec;
import dev.lastcall.verdict.NotChecked;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Whole runs of the reference service from a Compose file, with PostgreSQL and a stub. */
@NeedsCompose
class ComposeRunsIT {
  private static final String PASSWORD = "pass-from-dot-env";
  private static final String LICENCE = "text-from-env-file";
  private static final String COMPOSE =
      """
      services:
        thumbnails:
          build: {context: '%s'}
          entrypoint: [sh, -c, 'echo "has $$DB_PASSWORD $$INNOCENT"; exec java -jar /copy/app.jar']
          volumes: ['./app.jar:/copy/app.jar']
          env_file: app.env
          environment:
            HOST: 0.0.0.0
            DB_URL: jdbc:postgresql://db:5432/postgres
            DB_USER: postgres
            DB_PASSWORD: ${WORD}
            STORAGE_URL: http://storage:9000
            DRAIN_WINDOW: 5s
          healthcheck: {test: touch /tmp/asked}
          restart: always
          depends_on:
            migrate: {condition: service_completed_successfully}
            storage: {condition: service_healthy}
        db:
          image: ${LASTCALL_IMAGE_POSTGRES:-postgres:17-alpine}
          environment: {POSTGRES_PASSWORD: '${WORD}', POSTGRES_INITDB_ARGS: --no-sync}
        migrate:
          image: ${LASTCALL_IMAGE_POSTGRES:-postgres:17-alpine}
          command: psql -h db -U postgres -v ON_ERROR_STOP=1 -f /schema.sql
          environment: {PGPASSWORD: '${WORD}'}
          volumes: ['./schema.sql:/schema.sql:ro']
          depends_on: [db]
        storage: {image: never-started}
      """;

  @RegisterExtension static Lastcall lastcall = Lastcall.create();

  @TempDir Path folder;

  @BeforeEach
  void writeTheProject() throws IOException {
    Path service = Path.of("../target-service").toRealPath();
    Files.copy(service.resolve("target/thumbnails.jar"), folder.resolve("app.jar"));
    Files.copy(service.resolve("schema.sql"), folder.resolve("schema.sql"));
    Files.writeString(folder.resolve("compose.yaml"), COMPOSE.formatted(service));
    Files.writeString(folder.resolve(".env"), "WORD=" + PASSWORD);
    Files.writeString(folder.resolve("app.env"), "INNOCENT=" + LICENCE);
  }

  @Test
  @Tag("examples")
  @NeedsContainers
  void faultsReachAServiceAndAStubAndNoSecretIsSaved() throws IOException {
    Path view =
        Files.writeString(
            folder.resolve("view.sql"),
            "create view done as select id from thumbnails where state = 'done';");
    RunResult run =
        lastcall.verify(
            thumbnails()
                .setupSql(view.toString())
                .fault("db", latency(ofMillis(20)))
                .fault("storage", latency(ofMillis(150)))
                .fault("storage", delay(ofMillis(50))));

    assertThat(run.history().faults()).hasSize(3).allMatch(AppliedFault::touched);
    assertThat(run.history().plan().stop().grace()).isEqualTo(ofSeconds(10));
    assertThat(run.judgement().notChecked())
        .contains(new NotChecked("compose", "not applied: restart of thumbnails"));
    assertThat(run.folder().resolve("target.log")).content().contains("has [hidden] [hidden]");
    try (Stream<Path> files = Files.list(run.folder())) {
      for (Path file : files.toList()) {
        InputStream in = Files.newInputStream(file);
        try (InputStream text = file.toString().endsWith(".gz") ? new GZIPInputStream(in) : in) {
          assertThat(new String(text.readAllBytes(), UTF_8))
              .as("%s", file)
              .doesNotContain(PASSWORD, LICENCE);
        }
      }
    }
  }

  @Test
  void theProcessRuntimeRefusesIt() {
    try (ServiceRuntime processes = Runtimes.open("process")) {
      assertThatThrownBy(() -> processes.requireSupport(thumbnails().get()))
          .hasMessageContaining("The process runtime cannot honour target.compose");
    }
  }

  private ScenarioSpec thumbnails() {
    return scenario("compose")
        .target(compose(folder.resolve("compose.yaml").toString(), "thumbnails"))
        .dependency("storage", http())
        .submit(post("/thumbnails").body("{\"id\": \"${id}\"}"))
        .outcomes(sql("select id from done"))
        .load(rate(25, ofSeconds(2)))
        .stop(at(ofMillis(1500)));
  }
}
