package dev.lastcall.files.read;

import static dev.lastcall.files.read.Examples.changed;
import static dev.lastcall.files.read.Examples.documented;
import static dev.lastcall.files.read.Examples.read;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lastcall.engine.dependency.postgres.PostgresKind;
import dev.lastcall.engine.dependency.wiremock.WireMockKind;
import dev.lastcall.scenario.Artifact;
import dev.lastcall.scenario.Effect;
import dev.lastcall.scenario.Expect;
import dev.lastcall.scenario.Fault;
import dev.lastcall.scenario.Outcomes;
import dev.lastcall.scenario.Phase;
import dev.lastcall.scenario.Records;
import dev.lastcall.scenario.Scenario;
import dev.lastcall.scenario.SetupException;
import dev.lastcall.scenario.State;
import dev.lastcall.scenario.Stop;
import dev.lastcall.scenario.Submit;
import dev.lastcall.scenario.Target;
import dev.lastcall.scenario.Workload;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.assertj.core.api.InstanceOfAssertFactories;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ScenarioReaderTest {
  @TempDir Path folder;

  @Test
  void theSmallestExampleGetsEveryDefault() throws IOException {
    Target target =
        Target.of(new Artifact.Jar(folder.resolve("target/app.jar")))
            .with(Target::env, Map.of("PORT", "${port}"))
            .with(Target::startup, ofSeconds(60));
    Submit submit =
        Submit.Http.to("/mails/${id}")
            .with(Submit.Http::rejected, Set.of(429, 503))
            .with(Submit.Http::timeout, ofSeconds(10));
    Workload workload =
        Records.blank(Workload.class)
            .with(Workload::name, "default")
            .with(Workload::submit, submit)
            .with(
                Workload::outcomes,
                new Outcomes(new Outcomes.Log("sent ${id}"), Outcomes.DEFAULT_STATES))
            .with(Workload::load, List.of(new Phase.Rate(50, 50, ofSeconds(4))));

    assertThat(read(folder, documented(0)))
        .isEqualTo(
            Records.blank(Scenario.class)
                .with(Scenario::name, "s")
                .with(Scenario::target, target)
                .with(Scenario::workloads, List.of(workload))
                .with(
                    Scenario::stop,
                    Records.blank(Stop.class)
                        .with(Stop::at, ofSeconds(3))
                        .with(Stop::grace, ofSeconds(30)))
                .with(Scenario::settle, ofSeconds(30))
                .with(Scenario::file, folder.resolve("s.yaml")));
  }

  @Test
  void theLargerExampleHasItsDependenciesFaultsAndPromises() throws IOException {
    Scenario scenario = read(folder, documented(1));

    assertThat(scenario.name()).isEqualTo("checkout-rush");
    assertThat(scenario.target().memory()).isEqualTo(512L << 20);
    assertThat(scenario.dependencies().values())
        .containsExactly(
            new PostgresKind.Postgres(List.of(folder.resolve("schema.sql")), null),
            new WireMockKind.Http(folder.resolve("stubs"), null, false));
    assertThat(scenario.faults())
        .containsExactly(
            new Fault(
                "orders",
                Duration.ZERO,
                ofSeconds(2),
                new Effect.Latency(ofMillis(15), Duration.ZERO)),
            new Fault("payments", ofSeconds(1), null, new Effect.Delay(ofSeconds(8), 1)));
    Workload workload = scenario.workloads().get(0);
    assertThat(workload.outcomes().states())
        .isEqualTo(
            Map.of(
                "paid", State.COMPLETED, "declined", State.FAILED, "waiting", State.HANDED_BACK));
    assertThat(workload.expect())
        .isEqualTo(
            Expect.NOTHING
                .with(Expect::capacity, 208)
                .with(Expect::rejections, new Expect.Rejections(0.6, ofMillis(100)))
                .with(Expect::drain, ofSeconds(5))
                .with(Expect::interrupt, ofSeconds(2))
                .with(Expect::intake, ofMillis(300)));
  }

  @Test
  void scalarsStayAsTyped() throws IOException {
    Scenario scenario =
        read(
            folder,
            changed(
                "target: {jar: app.jar, env: {A: 0800, NO: NO, C: 1.10, D: , E: null, F: 1e3, G:"
                    + " 12:30}}"));

    assertThat(scenario.target().env().values())
        .containsExactly("0800", "NO", "1.10", "", "null", "1e3", "12:30");
    assertThat(scenario.target().env()).containsKey("NO");
  }

  @ParameterizedTest
  @CsvSource({"UTF-8,true,crlf", "UTF-16LE,true,crlf", "UTF-16BE,true,lf", "UTF-8,false,cr"})
  void howAFileWasSavedChangesNothing(Charset charset, boolean mark, String ends)
      throws IOException {
    String yaml =
        changed("name: größe-👩\u200d🔬", "outcomes:\n  sql: |\n    select id\n    from jobs");
    Scenario clean = read(folder, yaml);

    Files.writeString(
        clean.file(),
        (mark ? "\ufeff" : "") + yaml.replace("\n", ends.replace("cr", "\r").replace("lf", "\n")),
        charset);

    assertThat(ScenarioReader.read(clean.file())).isEqualTo(clean);
    assertThat(clean.name()).isEqualTo("größe-👩\u200d🔬");
  }

  @Test
  void mergedKeysGiveWayToAMapsOwn() throws IOException {
    Scenario scenario =
        read(
            folder,
            "x-calm: &calm {rate: 10/s, for: 3s}\n"
                + changed("load: [*calm, {<<: *calm, rate: 50/s}, {for: 1s, <<: [*calm]}]"));

    assertThat(scenario.workloads().get(0).load())
        .containsExactly(
            new Phase.Rate(10, 10, ofSeconds(3)),
            new Phase.Rate(50, 50, ofSeconds(3)),
            new Phase.Rate(10, 10, ofSeconds(1)));
  }

  @Test
  void aWorkloadOverridesTheDefaultsKeyByKey() throws IOException {
    Files.writeString(folder.resolve("body.json"), "\ufeff{\"é\": \"${id}\"}");
    String workloads =
        """
        workloads:
          own:
            submit: {path: /own, body-file: body.json, headers: {x-b: own}}
            outcomes: {log: 'done ${id}'}
            load: {burst: 5}
            expect: {capacity: 2}
          plain: {load: [{pause: 1s}, {burst: 1}]}\
        """;

    List<Workload> read =
        read(
                folder,
                changed(
                    "-load",
                    workloads,
                    "submit: {method: put, path: /all, body: '${id}', headers: {X-A: a, X-B: b}}",
                    "outcomes: {sql: select 1, database: db, states: {completed: ok}}",
                    "expect: {capacity: 9, drain: 1s}"))
            .workloads();

    Workload own = read.get(0);
    assertThat(own.submit())
        .asInstanceOf(InstanceOfAssertFactories.type(Submit.Http.class))
        .extracting(Submit.Http::method, Submit.Http::path, Submit.Http::body, Submit.Http::headers)
        .containsExactly("PUT", "/own", "{\"é\": \"${id}\"}", Map.of("X-A", "a", "x-b", "own"));
    assertThat(own.outcomes())
        .isEqualTo(new Outcomes(new Outcomes.Log("done ${id}"), Map.of("ok", State.COMPLETED)));
    assertThat(own.expect())
        .extracting(Expect::capacity, Expect::drain)
        .containsExactly(2, ofSeconds(1));
    assertThat(((Submit.Http) read.get(1).submit()).path()).isEqualTo("/all");
    assertThat(read.get(1).expect().capacity()).isEqualTo(9);
  }

  @Test
  void aCurveStartsWithTheReplayedPhaseAndTakesItsSpeed() throws IOException {
    Files.writeString(
        folder.resolve("load.csv"), "time,req/s\n2026-03-01 12:00:00,10\n2026-03-01 12:00:02,30\n");
    Files.writeString(
        folder.resolve("slow.csv"),
        "time,latency\n2026-03-01 12:00:00,100 ms\n2026-03-01 12:00:02,900 ms\n");

    Scenario scenario =
        read(
            folder,
            changed(
                "load: [{pause: 1s}, {replay: load.csv, values: rates, speed: 2}]",
                "faults: [{target: storage, delay: {replay: slow.csv}}]"));

    assertThat(((Phase.Replay) scenario.workloads().get(0).load().get(1)).arrivals()).hasSize(80);
    assertThat(scenario.faults().get(0).at()).isEqualTo(ofSeconds(1));
    assertThat(((Effect.Curve) scenario.faults().get(0).effect()).steps())
        .containsExactly(
            new Effect.Curve.Step(Duration.ZERO, new Effect.Delay(ofMillis(100), 1)),
            new Effect.Curve.Step(ofSeconds(1), new Effect.Delay(ofMillis(900), 1)));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "load: [{rate: 100000/s, for: 20s}]",
        "load: [{burst: 300}]",
        "load: [{rate: 1/s, for: 2s}]",
        "submit: {path: /jobs, id-from: location}",
        "submit: {path: /jobs};outcomes: response",
        "submit: {path: /jobs};expect: {context: X-Trace}",
        "outcomes: {status: '/jobs/${id}'};-stop",
        "target: {jar: app.jar, args: ['$${HOME}', '${env:UNSET_HERE}', '${db.database}']}",
        "stop: {at: 2s, grace: 1s};expect: {drain: 20s, interrupt: 5s}"
      })
  void whatARunCanShowIsNotRefused(String changes) throws IOException {
    assertThat(read(folder, changed(changes.split(";", -1))).name()).isEqualTo("s");
  }

  @Test
  void expectationsNeedNoJarAndNoWholeScenario() throws IOException {
    Path whole =
        Examples.write(folder, changed("target: {jar: gone.jar}", "expect: {capacity: 3}"));
    Path part =
        Files.writeString(
            folder.resolve("part.yaml"),
            "expect: {capacity: 4}\nworkloads: {b: {expect: {capacity: 5}}}");

    assertThat(ScenarioReader.readExpectations(whole, List.of("default")))
        .extracting(Expect::capacity)
        .containsExactly(3);
    assertThat(ScenarioReader.readExpectations(part, List.of("a", "b")))
        .extracting(Expect::capacity)
        .containsExactly(4, 5);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          workloads: {slwo: {expect: {capacity: 5}}} | Did you mean "slow"?
          workloads: {slow: {expect: {capacity: 5}}} | has no expect for the workload "fast"
          seed: 1                                    | has no expect for the workload "slow"
          expect: {capacity: 0}                      | part.yaml:1: expect.capacity: must be at least 1
          """)
  void expectationsThatWouldDropAPromiseAreRefused(String yaml, String message) throws IOException {
    Path part = Files.writeString(folder.resolve("part.yaml"), yaml);

    assertThatThrownBy(() -> ScenarioReader.readExpectations(part, List.of("slow", "fast")))
        .isInstanceOf(SetupException.class)
        .hasMessageContaining(message);
  }
}
