package dev.lastcall.files.compose;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import dev.lastcall.engine.log.Secrets;
import dev.lastcall.engine.run.ScenarioHash;
import dev.lastcall.engine.runtime.NeedsCompose;
import dev.lastcall.files.read.ScenarioFiles;
import dev.lastcall.files.read.ScenarioReader;
import dev.lastcall.files.write.ScenarioWriter;
import dev.lastcall.scenario.ComposeProject;
import dev.lastcall.scenario.ComposeService;
import dev.lastcall.scenario.ComposeService.Mount;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.SetupException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Scenarios whose target is a Compose service, read through the real Compose. */
@NeedsCompose
class ComposeTargetTest {
  private static final String REST =
      """
      submit: {path: /orders, body: '${id}'}
      outcomes: {log: 'done ${id}'}
      load: [{rate: 10/s, for: 2s}]
      """;
  private static final String PLAIN = "compose: {file: compose.yaml, service: orders}";

  @TempDir Path folder;

  @Test
  void theTargetsSettingsComeFromTheFile() throws IOException {
    write("app/docker/Dockerfile", "FROM scratch");
    Scenario scenario =
        read(
            PLAIN,
            "stop: {at: 1s}",
            """
            services:
              orders:
                build: {context: app, dockerfile: docker/Dockerfile, target: slim, args: {A: b}}
                command: sh -c 'echo $$HOME $${X}'
                environment: [LEVEL=2, NOT_SET_ANYWHERE]
                ports: ["80:9090", "53:53/udp"]
                stop_grace_period: 1m1.5s
                deploy: {resources: {limits: {cpus: "0.5", memory: 64M}}}
                depends_on: {1st.db: {condition: service_healthy}}
              1st.db: {image: redis}
            """);

    ComposeService orders = project(scenario).target();
    assertThat(orders.source())
        .isEqualTo(
            new ComposeService.Built(
                folder.resolve("app"),
                folder.resolve("app/docker/Dockerfile"),
                Map.of("A", "b"),
                "slim"));
    assertThat(orders.program().command()).containsExactly("sh", "-c", "echo $HOME ${X}");
    assertThat(orders.program().env()).containsExactly(entry("LEVEL", "2"));
    assertThat(orders.dependsOn())
        .containsExactly(entry("1st.db", ComposeService.Condition.HEALTHY));
    assertThat(scenario.target().port()).isEqualTo(9090);
    assertThat(scenario.target().memory()).isEqualTo(64L << 20);
    assertThat(scenario.target().cpus()).isEqualTo(0.5);
    assertThat(scenario.stop().grace()).isEqualTo(Duration.ofMillis(61_500));
    assertThat(scenario.dependencies()).containsOnlyKeys("1st.db");
  }

  @Test
  void aServiceHasEveryNameAndPortByWhichItIsCalled() throws IOException {
    Scenario scenario =
        read(
            PLAIN,
            "stop: {at: 1s}",
            """
            services:
              orders:
                image: orders
                links: ["store:linked"]
                environment: {A: "tcp://linked:7001/x", B: "http://box/", C_HOST: store, C_PORT: 7002, D: "store:7003@x"}
              store:
                image: store
                container_name: box
                hostname: host
                expose: ["7000", "7010-7011", "7020/udp"]
                networks: {default: {aliases: [alias, orders]}}
            """);

    ComposeService store = (ComposeService) scenario.dependency("store");
    assertThat(store.names()).containsExactly("store", "box", "host", "alias", "linked");
    assertThat(store.ports()).containsExactlyInAnyOrder(80, 7000, 7001, 7002, 7010, 7011);
    assertThat(project(scenario).leftOut())
        .containsExactly("the name orders of store (another service has it)");
    assertThat(scenario.stop().grace()).isEqualTo(Duration.ofSeconds(10));
  }

  @Test
  void nothingOfTheUsersIsMountedAndAllThatIsNotHonoredIsNamed() throws IOException {
    write("init/a.sql", "");
    write("live/rows", "");
    write("compose.override.yaml", "services: {}");
    Scenario scenario =
        read(
            PLAIN,
            "",
            """
            services:
              orders:
                image: orders
                privileged: true
                network_mode: host
                restart: always
                ports: ["8080:8080"]
                x-note: not a setting
                deploy: {replicas: 2}
                volumes:
                  - /var/run/docker.sock:/var/run/docker.sock
                  - ~/.made-up-keys:/keys:ro
                  - ./init:/init:ro
                  - ./live:/var/lib/mysql
                  - theirs:/kept
              cache: {image: redis, restart: always, networks: [outer]}
            volumes: {theirs: {external: true}}
            networks: {outer: {external: true}}
            """);

    assertThat(project(scenario).target().mounts())
        .containsExactly(
            new Mount.Copy("/init", folder.resolve("init"), true),
            new Mount.Fresh("/var/lib/mysql", null),
            new Mount.Fresh("/kept", "theirs"));
    assertThat(project(scenario).leftOut())
        .containsExactlyInAnyOrder(
            "compose.override.yaml (it is not listed under target.compose.file)",
            "privileged of orders",
            "network_mode of orders",
            "restart of cache, orders",
            "published ports of orders",
            "deploy.replicas of orders",
            "networks of cache (all services share one new network)",
            "the mount at /var/run/docker.sock of orders (it is outside the project)",
            "the mount at /keys of orders (it is outside the project)",
            "the folder at /var/lib/mysql of orders (it starts empty)",
            "the volume at /kept of orders (a new one stands in)");
  }

  @Test
  void overridesProfilesAndReplacementsChooseTheServices() throws IOException {
    write("test.yaml", "services: {orders: {stop_grace_period: 3s}}");
    Scenario scenario =
        read(
            "compose: {file: [compose.yaml, test.yaml], service: orders, profiles: [mail], without:"
                + " [admin]}",
            "dependencies: {payments: http}\nstop: {at: 1s}",
            """
            services:
              orders: {image: orders, profiles: [app], depends_on: [payments, admin]}
              payments: {build: not-there, restart: always}
              admin: {image: admin, restart: always}
              mail: {image: mail, profiles: [mail]}
              debug: {image: debug, profiles: [debug]}
            """);

    assertThat(scenario.dependencies()).containsOnlyKeys("payments", "mail");
    assertThat(scenario.dependency("payments").kind()).isEqualTo("http");
    assertThat(project(scenario).target().dependsOn()).containsOnlyKeys("payments");
    assertThat(project(scenario).leftOut()).isEmpty();
    assertThat(scenario.stop().grace()).isEqualTo(Duration.ofSeconds(3));
  }

  @Test
  void aDatabaseIsKnownWithItsLoginAndAClientIsNotOne() throws IOException {
    write("password.txt", "from-a-file\n");
    write(
        "compose.yaml",
        """
        services:
          a: {image: "mirror:5000/postgres:17", command: [-c, port=6000], environment: {POSTGRES_USER: u, POSTGRES_PASSWORD_FILE: /run/secrets/p}, secrets: [p]}
          b: {image: "mysql:8.4", environment: {MYSQL_ROOT_PASSWORD: r, MYSQL_USER: u, MYSQL_DATABASE: d}}
          c: {image: mariadb, environment: {MARIADB_USER: u, MARIADB_PASSWORD: p, MARIADB_DATABASE: d}}
          d: {image: own, expose: [5432], environment: {POSTGRES_PASSWORD: p}}
          e: {image: postgres, command: [psql], environment: {POSTGRES_PASSWORD: p}}
          f: {image: app, environment: {POSTGRES_PASSWORD: p}}
        secrets: {p: {file: password.txt}}
        """);

    assertThat(ComposeFile.services(folder.resolve("compose.yaml")))
        .map(ComposeService::database)
        .containsExactly(
            new ComposeService.Database("postgres", 6000, "u", "u", "from-a-file"),
            new ComposeService.Database("mysql", 3306, "d", "root", "r"),
            new ComposeService.Database("mariadb", 3306, "d", "u", "p"),
            new ComposeService.Database("postgres", 5432, "postgres", "postgres", "p"),
            null,
            null);
  }

  @Test
  void aSavedScenarioHoldsNoSecretAndReadsBackTheSame() throws IOException {
    write(".env", "export PART='part-of-a-url' # a comment\r\n");
    write("app.env", "INNOCENT=from-the-env-file\nTHREADS=8\n");
    String compose =
        """
        services:
          orders:
            image: orders
            env_file: app.env
            command: [--to, "https://x/${PART}/y"]
            environment: {DB_PASSWORD: written-out, MODE: spelled-out}
          db: {image: redis}
        """;
    Scenario scenario =
        read(PLAIN, "stop: {at: 1s, grace: 30s}\nfaults: [{target: db, down: true}]", compose);
    Path saved = folder.resolve("out/scenario.yaml");

    ScenarioWriter.write(scenario, saved);

    assertThat(ScenarioReader.read(saved)).isEqualTo(scenario.with(Scenario::file, saved));
    assertThat(Files.readString(saved) + scenario)
        .doesNotContain("part-of", "from-the", "written-out");
    Secrets secrets = new Secrets(name -> null);
    secrets.learn(project(scenario));
    assertThat(secrets.redact("part-of-a-url from-the-env-file written-out spelled-out 8"))
        .isEqualTo("[hidden] [hidden] [hidden] spelled-out 8");
  }

  @Test
  void theHashFollowsTheFilesAndNotTheSecrets() throws IOException {
    write("base.yaml", "services: {base: {image: orders, env_file: app.env}}");
    write("app.env", "TOKEN=first");
    write("init/a.sql", "select 1");
    Scenario scenario =
        read(
            PLAIN,
            "",
            "services: {orders: {extends: {file: base.yaml, service: base}, volumes:"
                + " ['./init:/init:ro']}}");
    String first = ScenarioHash.of(scenario);
    write("app.env", "TOKEN=second");
    assertThat(ScenarioHash.of(ScenarioReader.read(scenario.file()))).isEqualTo(first);

    Set<String> hashes = new HashSet<>(Set.of(first));
    for (String file : List.of("compose.yaml", "base.yaml", "init/a.sql")) {
      Files.writeString(folder.resolve(file), " # changed", StandardOpenOption.APPEND);
      hashes.add(ScenarioHash.of(scenario));
    }
    assertThat(hashes).hasSize(4);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          services: {order: {image: a}, db: {image: b}} | target.compose.service: compose.yaml has no service "orders". Did you mean order? It has db, order.
          services: [ | target.compose.file: Compose cannot read compose.yaml:
          services: {orders: {image: a, env_file: bad.env}} | bad.env: line
          services: {orders: {image: a, mem_limit: "${SIZE}"}} | mem_limit
          services: {orders: {image: a, ports: ["${SIZE}"]}} | [hidden]
          services: {orders: {build: nowhere}} | the build of orders needs a local folder
          """)
  void badInputGetsAClearErrorWithNoSecret(String compose, String error) throws IOException {
    write(".env", "SIZE=hunter2xyz");
    write("bad.env", "A=\"hunter2 unclosed");

    assertThatThrownBy(() -> read(PLAIN, "", compose))
        .isInstanceOf(SetupException.class)
        .hasMessageContainingAll("scenario.yaml:2", error)
        .hasMessageNotContaining("hunter");
  }

  @Test
  void aMissingComposeIsNamed() {
    assertThatThrownBy(() -> ComposeProgram.firstOf(List.of(List.of(folder + "/docker-compose"))))
        .hasMessageContaining("needs Docker Compose 2 or later");
  }

  @Test
  void aComposeFileIsNotTakenForAScenario() throws IOException {
    Path compose = write("compose.yaml", "services: {}");
    Path scenario = write("scenario.yaml", REST);

    assertThat(ScenarioFiles.find(List.of(folder))).containsExactly(scenario);
    assertThatThrownBy(() -> ScenarioReader.read(compose))
        .hasMessageContaining("is a Compose file");
  }

  private Scenario read(String target, String more, String compose) throws IOException {
    write("compose.yaml", compose);
    return ScenarioReader.read(write("scenario.yaml", "target:\n  " + target + "\n" + REST + more));
  }

  private Path write(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), text);
  }

  private static ComposeProject project(Scenario scenario) {
    return scenario.target().compose().orElseThrow();
  }
}
