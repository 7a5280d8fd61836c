package dev.lastcall.files.compose;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.lastcall.engine.runtime.NeedsCompose;
import dev.lastcall.scenario.ComposeService;
import dev.lastcall.scenario.ComposeService.Mount;
import dev.lastcall.scenario.Scenario;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What a scenario takes from its Compose file. */
@NeedsCompose
class ComposeTargetTest extends ComposeFolder {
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
}
