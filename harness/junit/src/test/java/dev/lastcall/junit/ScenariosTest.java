package dev.lastcall.junit;

import static dev.lastcall.junit.Scenarios.*;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lastcall.files.read.ScenarioReader;
import dev.lastcall.scenario.Aim;
import dev.lastcall.scenario.Dependency;
import dev.lastcall.scenario.Effect;
import dev.lastcall.scenario.Outcomes;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.Step;
import dev.lastcall.scenario.Submit;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.testcontainers.containers.ContainerState;

class ScenariosTest {
  private static final ScenarioSpec SMALL =
      scenario("s")
          .target(image("app"))
          .submit(post("/${id}"))
          .outcomes(file("done"))
          .load(rate(10, ofSeconds(5)));

  @TempDir Path folder;

  @Test
  void aWholeScenarioEqualsItsFile() throws IOException {
    assertSame(
        SMALL
            .target(
                jar(write("app.jar", ""))
                    .args("-v")
                    .env("DB", "${db.url}")
                    .port(80)
                    .ready("/up")
                    .readyPort(81)
                    .java(21)
                    .memory("256MB")
                    .cpus(0.5)
                    .withoutProbe()
                    .startup(ofSeconds(5)))
            .dependency("db", postgres().init(write("a.sql", "")).image("pg:16"))
            .dependency("web", http().stubs(folder.toString()).image("wm:3"))
            .dependency("cache", image("redis:7", 6379).env("A", "b").args("c"))
            .submit(
                request("put", "/a")
                    .header("A", "b")
                    .bodyFile(write("body", "${id}"))
                    .accepted(202)
                    .rejected(429)
                    .ids(Submit.Ids.UUID)
                    .idFromJson("/id")
                    .connections(Submit.Connections.MIXED)
                    .timeout(ofSeconds(1)))
            .outcomes(sql("db", "select 1").completed("done").failed("error").handedBack("new"))
            .load(ramp(1, 9, ofSeconds(3)), burst(5), pause(ofSeconds(1)))
            .fault("web", delay(ofSeconds(1)).share(0.5).at(ofSeconds(1)).lasting(ofSeconds(2)))
            .fault("web", status(500).share(0.1))
            .fault("web", broken(Effect.Broken.Reply.EMPTY))
            .fault("db", latency(ofMillis(40), ofMillis(5)))
            .fault("db", bandwidth("10KB/s"))
            .fault("cache", blackhole())
            .fault("cache", reset())
            .fault("cache", down())
            .stop(at(ofSeconds(2)).signal("SIGINT").grace(ofSeconds(9)).restart())
            .expect(
                promises()
                    .capacity(104)
                    .rejections(0.95, ofMillis(250))
                    .drain(ofSeconds(2))
                    .interrupt(ofSeconds(1))
                    .intake(ofMillis(200))
                    .recovery(ofSeconds(3))
                    .context("X-Id")
                    .pool("p-")
                    .errors(0.01)
                    .duplicates(true))
            .settle(ofSeconds(8))
            .seed(7),
        """
        target: {jar: app.jar, args: [-v], env: {DB: '${db.url}'}, port: 80, ready: {path: /up, port: 81},
                 java: 21, memory: 256MB, cpus: 0.5, probe: false, startup: 5s}
        dependencies:
          db: {postgres: {init: a.sql, image: pg:16}}
          web: {http: {stubs: ., image: wm:3}}
          cache: {image: {name: redis:7, port: 6379, env: {A: b}, args: [c]}}
        submit: {method: PUT, path: /a, headers: {A: b}, body-file: body, accepted: 202, rejected: 429,
                 ids: uuid, id-from: {json: /id}, connections: mixed, timeout: 1s}
        outcomes: {sql: select 1, database: db, states: {completed: done, failed: error, handed-back: new}}
        load: [{rate: 1/s, to: 9/s, for: 3s}, {burst: 5}, {pause: 1s}]
        faults:
          - {at: 1s, target: web, delay: 1s, share: 50%, for: 2s}
          - {target: web, status: 500, share: 10%}
          - {target: web, broken: empty}
          - {target: db, latency: 40ms, jitter: 5ms}
          - {target: db, bandwidth: 10KB/s}
          - {target: cache, blackhole: true}
          - {target: cache, reset: true}
          - {target: cache, down: true}
        stop: {at: 2s, signal: INT, grace: 9s, restart: true}
        expect: {capacity: 104, rejections: {max: 95%, within: 250ms}, drain: 2s, interrupt: 1s, intake: 200ms,
                 recovery: 3s, context: X-Id, pool: p-, errors: 1%, duplicates: true}
        settle: 8s
        seed: 7
        """);
  }

  @Test
  void workloadsTakeTheirDefaultsAsInAFile() throws IOException {
    assertSame(
        scenario("s")
            .target(command("node", "a.js").folder(folder.toString()))
            .dependency("web", http())
            .workload(
                workload("a")
                    .submit(post("/a").header("x-b", "own"))
                    .outcomes(log("ok ${id}"))
                    .load(burst(1))
                    .expect(promises().capacity(2)))
            .workload(workload("b").outcomes(status("/${id}", "/state")).load(burst(2)))
            .workload(workload("c").outcomes(response()).load(burst(3)))
            .workload(workload("d").load(burst(4)))
            .submit(post("/all").idFromLocation().header("X-A", "a").header("X-B", "b"))
            .outcomes(calls("web", "PUT", "/p").completed("ok"))
            .expect(promises().capacity(9).rejections(0.5)),
        """
        target: {command: [node, a.js]}
        dependencies: {web: http}
        submit: {path: /all, id-from: location, headers: {X-A: a, X-B: b}}
        outcomes: {calls: {to: web, method: PUT, path: /p}, states: {completed: ok}}
        expect: {capacity: 9, rejections: 50%}
        workloads:
          a: {submit: {path: /a, headers: {x-b: own}}, outcomes: {log: 'ok ${id}'}, load: {burst: 1}, expect: {capacity: 2}}
          b: {outcomes: {status: {path: '/${id}', json: /state}}, load: {burst: 2}}
          c: {outcomes: response, load: {burst: 3}}
          d: {load: {burst: 4}}
        """);
  }

  @Test
  void recordingsAndManifestsAreReadAsFromAFile() throws IOException {
    String load = write("load.csv", "time,req/s\n2026-03-01 12:00:00,10\n2026-03-01 12:00:02,30\n");
    String slow =
        write("slow.csv", "time,p95\n2026-03-01 12:00:00,100 ms\n2026-03-01 12:00:02,900 ms\n");
    String errors =
        write("errors.csv", "time,errors\n2026-03-01 12:00:00,1%\n2026-03-01 12:00:02,40%\n");
    String pod =
        write(
            "pod.yaml",
            "{kind: Pod, spec: {terminationGracePeriodSeconds: 7, containers: [{name: a}, {name: b,"
                + " ports: [{containerPort: 80}]}]}}");

    assertSame(
        SMALL
            .seed(3)
            .dependency("web", http())
            .load(pause(ofSeconds(1)), replay(load).option("values", "rates").scale(0.5).speed(2))
            .fault("web", delay(replay(slow)))
            .fault("web", latency(replay(slow)))
            .fault("web", status(503, replay(errors)))
            .stop(whenSaturated().kubernetes(pod).container("b").traffic(ofSeconds(1))),
        """
        seed: 3
        target: {image: app}
        dependencies: {web: http}
        submit: {path: '/${id}'}
        outcomes: {file: done}
        load: [{pause: 1s}, {replay: load.csv, values: rates, scale: 0.5, speed: 2}]
        faults:
          - {target: web, delay: {replay: slow.csv}}
          - {target: web, latency: {replay: slow.csv}}
          - {target: web, status: 503, share: {replay: errors.csv}}
        stop: {when: saturated, kubernetes: pod.yaml, container: b, traffic: 1s}
        """);
  }

  @Test
  void anAimedStop() {
    Scenario built =
        SMALL
            .dependency("web", http())
            .stop(whenHeld(Step.reply("web").nth(2), Duration.ZERO))
            .get();

    assertThat(built.stop().aim()).isEqualTo(new Aim(new Step(Step.Kind.REPLY, "web", 2), false));
    assertThat(built.stop().at()).isZero();
  }

  @Test
  void aSharedChainIsLeftAsItWas() {
    Scenario before = SMALL.get();

    Scenario variant = SMALL.named("other").dependency("web", http()).fault("web", down()).get();

    assertThat(variant.faults()).hasSize(1);
    assertThat(SMALL.get()).isEqualTo(before);
  }

  @Test
  void aContainerIsAskedForItsIdOnlyWhenTheScenarioIsBuilt() {
    AtomicReference<String> id = new AtomicReference<>();
    ContainerState container =
        (ContainerState)
            Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {ContainerState.class},
                (proxy, method, args) -> id.get());
    Callable<List<Outcomes.Row>> rows = List::of;
    ScenarioSpec spec =
        SMALL.dependency("cache", running(container, 6379)).outcomes(callback(rows));

    assertThatThrownBy(spec::get).hasMessageContaining("is not running");
    id.set("abc");
    assertThat(spec.get().dependencies())
        .containsEntry("cache", new Dependency.Running("abc", 6379));
    assertThat(spec.get().workloads().get(0).outcomes().source())
        .isEqualTo(new Outcomes.Callback(rows));
  }

  @Test
  void theRulesOfAFileHold() {
    Map.of(
            "target: is missing", scenario("s"),
            "submit: is missing", scenario("s").target(image("a")),
            "target.jar: there is no file", SMALL.target(jar("gone.jar")),
            "load[0].rate: must be a rate", SMALL.load(rate(Double.NaN, ofSeconds(1))),
            "load: cannot stand beside workloads", SMALL.workload(workload("a")),
            "stop.at: must not be negative", SMALL.stop(at(ofSeconds(-1))),
            "stop.grace: is over the limit",
                SMALL.stop(at(ofSeconds(1)).grace(ofSeconds(Long.MAX_VALUE))),
            "expect.rejections.max: must be from 0% to 100%",
                SMALL.expect(promises().rejections(95)),
            "faults.share: applies only to",
                SMALL.dependency("a", http()).fault("a", down().share(0.5)))
        .forEach(
            (message, spec) ->
                assertThatThrownBy(spec::get)
                    .isInstanceOf(SetupException.class)
                    .hasMessageStartingWith(message));
  }

  private void assertSame(ScenarioSpec java, String yaml) throws IOException {
    Scenario read = ScenarioReader.read(Path.of(write("s.yaml", yaml)));

    assertThat(java.get()).isEqualTo(read.with(Scenario::file, null));
  }

  private String write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text).toString();
  }
}
