package dev.lastcall.cli.init;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lastcall.cli.init.SampleProject.Drafted;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FrameworksTest {
  private static final String PROPERTIES = "BOOT-INF/classes/application.properties";

  private SampleProject project;

  @BeforeEach
  void create(@TempDir Path folder) {
    project = new SampleProject(folder);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          server.servlet.contextPath = /shop/ | /shop/actuator/health | false
          server.servlet.context-path=/shop;management.server.port=8080 | /shop/actuator/health | false
          server.servlet.context-path=/shop;management.server.port: ${ADMIN:9001} | /actuator/health | true
          management.server.port=9;management.server.base-path=/m;management.endpoints.web.base-path=/ | /m/health | true
          spring.webflux.base-path=/w;management.endpoint.health.probes.enabled=TRUE | /w/actuator/health/readiness | false
          management.endpoints.web.path-mapping.health=up | /actuator/up | false
          management.endpoints.web.exposure.include=prometheus | | false
          management.server.port=-1 | | false
          """)
  void actuatorsPathFollowsTheSettings(String lines, String path, boolean secondPort)
      throws IOException {
    Drafted draft =
        project
            .libraries("spring-boot", "spring-boot-actuator")
            .entry(PROPERTIES, lines.replace(";", "\r\n"))
            .build()
            .init();

    assertThat(draft.scenario().target().ready().path()).isEqualTo(path);
    assertThat(draft.env().containsValue("${ready-port}")).isEqualTo(secondPort);
  }

  @Test
  void theActiveProfileDecidesTheDatabaseAndNoPasswordIsCopied() throws IOException {
    project
        .libraries("spring-boot", "postgresql", "mysql-connector-j", "liquibase-core")
        .entry(
            "BOOT-INF/classes/application.yml",
            """
            spring:
              profiles.active: ${STAGE:live}
              datasource: {url: 'jdbc:h2:mem:dev', password: hunter2-secret}
            ---
            spring.config.activate.on-profile: [live]
            spring.datasource.url: jdbc:postgresql://db.corp/shop?password=hunter2-secret
            spring.liquibase: {url: '${spring.datasource.url}', user: admin, password: '${ADMIN_PASSWORD}'}
            """)
        .entry(
            "BOOT-INF/classes/application-old.properties",
            "spring.datasource.url=jdbc:mysql://${DB_HOST}/shop")
        .build();

    Drafted live = project.init();
    assertThat(live.dependencies()).containsExactly(entry("db", "postgres"));
    assertThat(live.env())
        .contains(
            entry("SPRING_DATASOURCE_URL", "${db.jdbc-url}"),
            entry("SPRING_DATASOURCE_USERNAME", "${db.user}"),
            entry("SPRING_LIQUIBASE_URL", "${db.jdbc-url}"),
            entry("SPRING_LIQUIBASE_PASSWORD", "${db.password}"))
        .doesNotContainKeys("ADMIN_PASSWORD", "SPRING_LIQUIBASE_ENABLED");
    assertThat(live.text())
        .contains("Liquibase makes its tables", "--profile reads: old")
        .doesNotContain("hunter2", "db.corp");

    Drafted old = project.settings("old", null).init();
    assertThat(old.dependencies()).containsExactly(entry("db", "mysql"));
    assertThat(old.env())
        .containsEntry("SPRING_PROFILES_ACTIVE", "old")
        .doesNotContainKey("DB_HOST");

    Drafted embedded = project.settings("dev", null).init();
    assertThat(embedded.dependencies()).isEmpty();
    assertThat(embedded.todos()).contains("of the kind h2");
  }

  @Test
  void otherSystemsAreStubbedOrNamedAndMissingVariablesAreAskedFor() throws IOException {
    Drafted draft =
        project
            .libraries("spring-boot", "mariadb-java-client", "kafka-clients", "flyway-core")
            .entry(
                PROPERTIES,
                """
                app.payments.base-url=https://key:hunter2@pay.corp/v1
                app.cors.origins=https://shop.corp
                spring.security.oauth2.resourceserver.jwt.issuer-uri=https://sso.corp
                spring.flyway.enabled=false
                app.signing=${SIGNING_KEY}
                app.loop=${app.loop2}${app.loop2}
                app.loop2=${app.loop}
                """)
            .build()
            .init();

    assertThat(draft.dependencies())
        .containsOnly(entry("db", "mariadb"), entry("payments", "http"));
    assertThat(draft.env())
        .contains(
            entry("APP_PAYMENTS_BASE_URL", "${payments.url}"),
            entry("SIGNING_KEY", "${env:SIGNING_KEY}"));
    assertThat(draft.todos())
        .contains("Kafka", "issuer-uri", "Export SIGNING_KEY", "It starts empty");
    assertThat(draft.text()).doesNotContain("hunter2", ".corp");
  }

  @Test
  void aFileThatCannotBeReadIsNamedAndNotQuoted() throws IOException {
    Drafted draft =
        project
            .libraries("spring-boot")
            .entry("application.yml", "a: b\npin: hunter2: x")
            .build()
            .init();

    assertThat(draft.todos()).contains("application.yml:2: not valid YAML");
    assertThat(draft.text()).doesNotContain("hunter2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          %dev.quarkus.http.root-path=/dev | /q/health/ready | false
          quarkus.http.root-path=/api | /api/q/health/ready | false
          quarkus.http.root-path=/api;quarkus.smallrye-health.root-path=/up | /up/ready | false
          quarkus.http.root-path=/api;%prod.quarkus.management.enabled=true | /q/health/ready | true
          """)
  void aQuarkusFolderIsFoundAndRead(String lines, String path, boolean secondPort)
      throws IOException {
    String app = "target/quarkus-app/";
    project
        .jar("target/shop.jar", null)
        .jar(app + "quarkus-run.jar", "io.quarkus.bootstrap.runner.QuarkusEntryPoint");
    project
        .entry("application.properties", lines.replace(';', '\n'))
        .jar(app + "app/shop.jar", null);
    project.file(app + "quarkus/quarkus-application.dat", "");
    for (String name :
        List.of(
            "io.quarkus.quarkus-core",
            "io.quarkus.quarkus-smallrye-health",
            "org.postgresql.postgresql")) {
      project.jar(app + "lib/main/" + name + "-3.1.jar", null);
    }

    Drafted draft = project.init();

    assertThat(draft.text())
        .contains("jar: target/quarkus-app/quarkus-run.jar")
        .isEqualTo(project.source(app, null).text());
    assertThat(draft.scenario().target().ready().path()).isEqualTo(path);
    assertThat(draft.env().containsKey("QUARKUS_MANAGEMENT_PORT")).isEqualTo(secondPort);
    assertThat(draft.env())
        .contains(
            entry("QUARKUS_HTTP_PORT", "${port}"),
            entry("QUARKUS_DATASOURCE_JDBC_URL", "${db.jdbc-url}"),
            entry("QUARKUS_DATASOURCE_USERNAME", "${db.user}"));
  }

  @Test
  void aMicronautDistributionIsFoundAndRead() throws IOException {
    String home = "build/install/shop/";
    project.file(home + "bin/shop", "#!/bin/sh\nCLASSPATH=$APP_HOME/lib/shop.jar\n");
    project.jar("build/libs/shop.jar", "shop.Main");
    project
        .entry(
            "application.yml",
            "{endpoints.all.port: 8085, datasources.default.url: '${URL:`jdbc:mysql://db/a`}'}")
        .jar(home + "lib/shop.jar", null);
    project
        .jar(home + "lib/micronaut-http-server-4.9.jar", null)
        .jar(home + "lib/micronaut-management-4.9.jar", null);

    Drafted draft = project.init();
    assertThat(draft.text()).contains("distribution: build/install/shop", "ready: /health");
    assertThat(draft.dependencies()).containsExactly(entry("db", "mysql"));
    assertThat(draft.env())
        .contains(
            entry("MICRONAUT_SERVER_PORT", "${port}"),
            entry("ENDPOINTS_ALL_PORT", "${ready-port}"),
            entry("DATASOURCES_DEFAULT_PASSWORD", "${db.password}"));
  }

  @Test
  void dropwizardIsReachedThroughItsVariablesOrElseItsOverrides() throws IOException {
    project
        .entry("io/dropwizard/core/Application.class", "")
        .entry("other.yml", "server: {}")
        .entry(
            "shop.yml",
            """
            server:
              applicationConnectors: [{type: http, port: '${HTTP_PORT:-80}'}]
            database: {url: 'jdbc:postgresql://db/shop', user: shop, password: hunter2}
            """)
        .build();
    assertThat(project.init().todos()).contains("one of other.yml, shop.yml");

    Drafted draft = project.settings(null, "shop.yml").init();

    assertThat(draft.scenario().target().args()).containsExactly("server", "shop.yml");
    assertThat(draft.scenario().target().ready().path()).isEqualTo("/healthcheck");
    assertThat(draft.scenario().target().ready().port()).isEqualTo(8081);
    assertThat(draft.env()).containsEntry("HTTP_PORT", "${port}");
    assertThat(draft.env().get("JAVA_TOOL_OPTIONS"))
        .contains("-Ddw.database.url=${db.jdbc-url} -Ddw.database.user=${db.user}");
  }

  @Test
  void theOneExecutableJarOfAProjectIsFound() throws IOException {
    project.jar("target/app-sources.jar", null);
    assertThatThrownBy(project::text).hasMessageContaining("Found no executable jar");
    assertThatThrownBy(project.source("target/app-sources.jar", null)::text)
        .hasMessageContaining("Main-Class");

    Drafted draft = project.source(null, null).build().init();
    assertThat(draft.text()).contains("jar: target/app.jar", " PORT: ${port}");
    assertThat(draft.todos()).contains("framework is not known", "No OpenAPI file");

    project.jar("build/libs/other.jar", "shop.Main");
    assertThatThrownBy(project::text).hasMessageContainingAll("app.jar", "other.jar");
  }
}
