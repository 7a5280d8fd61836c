package dev.lastcall.cli.init;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lastcall.cli.init.SampleProject.Drafted;
import dev.lastcall.engine.runtime.NeedsCompose;
import dev.lastcall.engine.runtime.NeedsContainers;
import java.io.IOException;
import java.nio.file.Path;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("examples")
class DeploymentsIT {
  private static final String MANIFEST =
      """
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: shop}
      spec:
        template:
          spec:
            terminationGracePeriodSeconds: 45
            containers:
              - name: app
                image: lastcall-test/absent:1
                ports: [{containerPort: 7000}]
                readinessProbe: {httpGet: {path: /up, port: 7000}}
                env:
                  - {name: SERVER_PORT, value: '7000'}
                  - {name: SPRING_DATASOURCE_URL, value: 'jdbc:postgresql://db/shop?password=hunter2'}
                  - {name: SPRING_DATASOURCE_PASSWORD, valueFrom: {secretKeyRef: {name: db, key: p}}}
                  - {name: JWT_SECRET, value: hunter2}
                  - {name: BILLING_URL, value: 'http://billing'}
              - {name: logs, image: shipper}
      """;

  private SampleProject project;

  @BeforeEach
  void create(@TempDir Path folder) {
    project = new SampleProject(folder);
  }

  @Test
  void aManifestAloneGivesTheFrameworkTheDatabaseAndTheStop() throws IOException {
    project.file("k8s.yaml", MANIFEST);
    assertThatThrownBy(project.source("k8s.yaml", null)::text)
        .hasMessageContaining("--service with one of: shop/app, shop/logs");

    Drafted draft = project.source("k8s.yaml", "app").init();

    assertThat(draft.scenario().target().port()).isEqualTo(7000);
    assertThat(draft.scenario().target().ready().path()).isEqualTo("/up");
    assertThat(draft.scenario().stop().grace()).hasSeconds(45);
    assertThat(draft.dependencies())
        .containsOnly(entry("db", "postgres"), entry("billing", "http"));
    assertThat(draft.env())
        .contains(
            entry("SPRING_DATASOURCE_PASSWORD", "${db.password}"),
            entry("JWT_SECRET", "${env:JWT_SECRET}"));
    assertThat(draft.text()).contains("Spring Boot, by its variables").doesNotContain("hunter2");
  }

  @Test
  @NeedsCompose
  void aComposeFileKeepsItsOwnDatabaseAndItsBuiltJarIsRead() throws IOException {
    project
        .libraries("spring-boot", "spring-boot-actuator", "mysql-connector-j")
        .entry(
            "application.properties",
            "management.server.port=9001\n"
                + "spring.datasource.url=jdbc:mysql://${DB_HOST:localhost}/shop")
        .build();
    project.file("Dockerfile", "FROM scratch");
    project.file(
        "compose.yaml",
        """
        services:
          shop: {build: ., environment: {DB_HOST: db, SERVER_PORT: 7000, TOKEN: hunter2}}
          db: {image: 'mysql:8', environment: {MYSQL_ROOT_PASSWORD: hunter2}}
        """);

    Drafted draft = project.source("compose.yaml", null).init();

    assertThat(draft.text())
        .contains("service: shop")
        .doesNotContain("hunter2", "dependencies:", "env:");
    assertThat(draft.scenario().target().port()).isEqualTo(7000);
    assertThat(draft.scenario().target().ready().port()).isEqualTo(9001);
  }

  @ParameterizedTest
  @NeedsContainers
  @ValueSource(
      strings = {
        "COPY target/app.jar /app.jar\nENTRYPOINT exec java $OPTS -jar app.jar --server.port=7000",
        "WORKDIR /srv/shop\nCOPY target/app.jar lib/\nENV SERVER_PORT=7000\nCMD [\"bin/shop\"]"
      })
  void anImagesJarIsReadWithoutStartingIt(String steps) throws Exception {
    project
        .libraries("spring-boot", "spring-boot-actuator", "postgresql")
        .entry("BOOT-INF/classes/application.properties", "server.port=1\nserver.address=localhost")
        .build();
    project.file("Dockerfile", "FROM scratch\n" + steps);
    String image = "lastcall-test/init:" + UUID.randomUUID();
    docker("build", "-q", "-t", image, project.folder.toString());
    try {
      Drafted draft = project.source(image, null).init();

      assertThat(draft.scenario().target().port()).isEqualTo(7000);
      assertThat(draft.scenario().target().ready().path()).isEqualTo("/actuator/health");
      assertThat(draft.env())
          .contains(
              entry("SERVER_ADDRESS", "${host}"), entry("SPRING_DATASOURCE_URL", "${db.jdbc-url}"));
    } finally {
      // Fails if a container of it was left behind.
      docker("rmi", image);
    }
  }

  private static void docker(String... args) throws Exception {
    Process docker =
        new ProcessBuilder(Stream.concat(Stream.of("docker"), Stream.of(args)).toList())
            .redirectErrorStream(true)
            .start();
    String output = new String(docker.getInputStream().readAllBytes(), UTF_8);
    assertThat(docker.waitFor()).as(output).isZero();
  }
}
