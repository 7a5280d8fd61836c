package dev.lastcall.runtime.container;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.lastcall.engine.fault.FaultTimeline;
import dev.lastcall.engine.runtime.NeedsCompose;
import dev.lastcall.engine.runtime.NeedsContainers;
import dev.lastcall.engine.runtime.Runtimes;
import dev.lastcall.engine.runtime.ServiceRuntime;
import dev.lastcall.engine.runtime.Stage;
import dev.lastcall.engine.runtime.Waiting;
import dev.lastcall.history.AppliedFault;
import dev.lastcall.scenario.SetupException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How a Compose file's services are started, and who reaches whom. */
@Tag("examples")
@NeedsContainers
@NeedsCompose
class ComposeIT {
  private static ServiceRuntime runtime;

  @TempDir Path folder;

  @BeforeAll
  static void open() {
    runtime = Runtimes.open("container");
  }

  @AfterAll
  static void close() {
    runtime.close();
  }

  @Test
  void aFaultMeetsEveryNameAndPortAndNothingGoesRoundIt() throws IOException {
    String compose =
        """
        services:
          app: {<<: *peer, environment: {WHO: app, PORTS: 8080}, links: ["db:linked"]}
          db:
            <<: *peer
            environment: {WHO: db, PORTS: "80,7001"}
            expose: [80]
            container_name: box
            hostname: host
            networks: {default: {aliases: [alias]}}
          cache: {<<: *peer, environment: {WHO: cache, PORTS: 8080}, expose: [8080]}
          slow: {<<: *peer, environment: {WHO: slow, PORTS: 9000}, expose: [9000]}
        """;
    String faults = "faults: [{target: db, reset: true}, {target: slow, latency: 1ms}]";
    try (var run = new ComposeRun(runtime.stage(), folder, compose, faults)) {
      List<String> ways =
          List.of("db:80", "db:7001", "box:80", "host:7001", "alias:80", "linked:7001");
      assertThat(ways).allMatch(way -> run.call(way).equals(way.replaceFirst("\\w+", "db")));
      assertThat(run.call("cache:8080", "host:80")).isEqualTo("db:80");
      assertThat(run.call("slow:9000", "alias:80")).isEqualTo("db:80");
      assertThat(Stream.of("app:8080", "cache:8080", "slow:9000", "db:7001"))
          .allMatch(other -> run.call("db:80", other).equals(other));
      String direct = run.call("db:80/ip") + ":80";
      assertThat(run.call("db:80", direct)).isEqualTo("db:80");
      assertThat(
              Stream.of("app:8080", "cache:8080", "slow:9000")
                  .map(caller -> Waiting.inBackground(caller, () -> run.call(caller, direct)))
                  .toList())
          .noneMatch(reply -> reply.join().startsWith("db"));

      FaultTimeline timeline = run.dependencies.timeline(run.scenario.faults());
      timeline.prepare();

      assertThat(ways).allMatch(way -> run.call(way).equals("unreachable"));
      assertThat(run.call("cache:8080", "host:80")).isEqualTo("unreachable");
      assertThat(run.call("slow:9000", "alias:80")).isEqualTo("unreachable");
      assertThat(timeline.finish()).allMatch(AppliedFault::touched);
      assertThat(run.call("db:7001")).isEqualTo("db:7001");
    }
  }

  @Test
  void runsSideBySideNeverMeetAndLeaveNothing() throws IOException {
    String compose =
        """
        services:
          app: {<<: *peer, environment: {PORTS: 8080}, volumes: ["shared:/shared"], depends_on: {job: {condition: service_completed_successfully}}}
          job: {<<: *peer, entrypoint: [sh, -c, "printf %1$s >> /shared/who"], volumes: ["shared:/shared"]}
          db: {<<: *peer, environment: {WHO: %1$s, PORTS: 80}, ports: ["80:80"], container_name: db}
        volumes: {shared: {name: shared}}
        """;
    List<String> before = networksAndVolumes();
    try (var one =
            new ComposeRun(runtime.stage(), folder.resolve("a"), compose.formatted("one"), "");
        var two =
            new ComposeRun(runtime.stage(), folder.resolve("b"), compose.formatted("two"), "")) {
      assertThat(Stream.generate(() -> one.call("db:80") + two.call("db:80")).limit(10))
          .containsOnly("one:80two:80");
      assertThat(one.ask("/file?/shared/who") + two.ask("/file?/shared/who")).isEqualTo("onetwo");
      assertThat(networksAndVolumes()).hasSize(before.size() + 4);
    }
    assertThat(networksAndVolumes()).containsExactlyInAnyOrderElementsOf(before);
  }

  @Test
  void servicesAreBuiltConfiguredAndStartedInOrder() throws IOException {
    Files.createDirectories(folder.resolve("context/conf"));
    Files.writeString(folder.resolve("context/conf/own"), "the user's");
    Files.writeString(
        folder.resolve("Dockerfile"),
        """
        ARG NODE_IMAGE=node:22-slim
        FROM ${NODE_IMAGE} AS wanted
        ARG WORD
        COPY conf/own /conf/of-the-image
        RUN printf "$WORD" > /built
        FROM never-built
        """);
    String compose =
        """
        services:
          app:
            <<: *peer
            build: {context: context, dockerfile: ../Dockerfile, target: wanted, args: {WORD: hello}}
            command: [a, $$b]
            environment: {PORTS: 8080}
            user: "1234"
            working_dir: /tmp
            init: true
            stop_signal: SIGINT
            healthcheck: {test: test -f /built}
            volumes: ["./context/conf:/conf", "order:/order", "./context/conf/own:/order/in/own"]
            depends_on: {migrate: {condition: service_completed_successfully}}
          db:
            <<: *peer
            entrypoint: [sh, -c, "sleep 1; printf db >> /order/log; exec sleep 600"]
            healthcheck: {test: [CMD, test, -s, /order/log]}
            volumes: ["order:/order"]
          migrate:
            <<: *peer
            entrypoint: [sh, -c, "sleep 0.5; printf ,migrate >> /order/log; echo changed > /conf/own"]
            volumes: ["./context/conf:/conf", "order:/order"]
            depends_on: {db: {condition: service_healthy}}
          front: {<<: *peer, environment: {WHO: front, PORTS: 80}, expose: [80], depends_on: [app]}
        volumes: {order: {}}
        """;
    try (var run = new ComposeRun(runtime.stage(), folder, compose, "")) {
      assertThat(run.ask("/file?/order/log")).isEqualTo("db,migrate");
      assertThat(run.call("front:80", "app:8080/self")).isEqualTo("1234 /tmp false a $b");
      assertThat(run.ask("/file?/built")).isEqualTo("hello");
      assertThat(run.ask("/file?/conf/of-the-image")).isEqualTo("missing");
      assertThat(run.ask("/file?/conf/own")).isEqualTo("the user's");
      assertThat(run.ask("/file?/order/in/own")).isEqualTo("the user's");
      assertThat(run.target.exec(List.of("touch", "/conf/new"), Duration.ofSeconds(30)))
          .hasValue(0);
      assertThat(folder.resolve("context/conf/own")).hasContent("the user's");
      assertThat(folder.resolve("context/conf/new")).doesNotExist();
      assertThat(run.target.healthCheck().orElseThrow().command())
          .containsExactly("/bin/sh", "-c", "test -f /built");
      run.dependencies.requireAlive();

      // As process 1, with no handler, Node would never get the signal.
      run.target.signal(run.target.site().stopSignal());
      assertThat(Waiting.within(Duration.ofSeconds(30), run.target.ended()).orElseThrow().code())
          .isEqualTo(130);
    }
  }

  @Test
  void aMountsPathMayHaveAColon() throws IOException {
    assumeFalse(LocalImages.onPodman(), "docker-java cannot read how Podman lists such a mount");
    Files.writeString(Files.createDirectory(folder.resolve("conf")).resolve("own"), "the user's");
    String compose =
        """
        services:
          app: {<<: *peer, environment: {PORTS: 8080}, volumes: [{type: bind, source: ./conf, target: "/at/12:00"}]}
        """;
    try (var run = new ComposeRun(runtime.stage(), folder, compose, "")) {
      assertThat(run.ask("/file?/at/12:00/own")).isEqualTo("the user's");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          service_completed_successfully | entrypoint: [sh, -c, 'echo no table; exit 3'] | (?s)The service db exited with code 3.*no table.*compose.without.
          service_healthy | entrypoint: [sleep, '60'], healthcheck: {test: 'echo sick; false', interval: 10ms, timeout: 1s} | (?s)The service db was not healthy within.*
          service_healthy | entrypoint: [sleep, '60'] | The service db has no health check.*
          """)
  void aConditionThatFailsIsASetUpError(String condition, String settings, String error) {
    String compose =
        "services: {app: {<<: *peer, depends_on: {db: {condition: %s}}}, db: {<<: *peer, %s}}"
            .formatted(condition, settings);
    try (Stage stage = runtime.stage()) {
      assertThatThrownBy(() -> new ComposeRun(stage, folder, compose, ""))
          .isInstanceOf(SetupException.class)
          .hasMessageMatching(error);
    }
  }

  private static List<String> networksAndVolumes() {
    var docker = ContainerProvider.engine().docker();
    List<String> own = List.of(Owner.LABEL + "=" + Owner.self().label());
    return Stream.concat(
            docker.listNetworksCmd().withFilter("label", own).exec().stream()
                .map(it -> it.getName()),
            docker.listVolumesCmd().withFilter("label", own).exec().getVolumes().stream()
                .map(it -> it.getName()))
        .toList();
  }
}
