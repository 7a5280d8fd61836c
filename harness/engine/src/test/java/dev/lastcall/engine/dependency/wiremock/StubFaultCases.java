package dev.lastcall.engine.dependency.wiremock;

import static dev.lastcall.engine.dependency.FilesAndQueries.write;
import static dev.lastcall.engine.fault.Faults.between;
import static dev.lastcall.engine.fault.Faults.curve;
import static dev.lastcall.engine.fault.Faults.ms;
import static dev.lastcall.engine.fault.Faults.start;
import static dev.lastcall.engine.fault.Faults.startingAt;
import static dev.lastcall.engine.fault.Faults.until;
import static dev.lastcall.history.Micros.NEVER;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.lastcall.engine.dependency.DependencyBench;
import dev.lastcall.engine.dependency.DependencyBench.Reply;
import dev.lastcall.engine.dependency.EveryCase;
import dev.lastcall.engine.fault.FaultTimeline;
import dev.lastcall.engine.fault.Faults;
import dev.lastcall.engine.fault.Injection;
import dev.lastcall.history.AppliedFault;
import dev.lastcall.scenario.Dependency;
import dev.lastcall.scenario.Effect;
import dev.lastcall.scenario.SetupException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Faults through WireMock. */
public abstract class StubFaultCases {
  private static final Effect ERRORS = new Effect.Status(500, 1);

  private final DependencyBench bench;
  @TempDir Path folder;

  protected StubFaultCases(DependencyBench bench) {
    this.bench = bench;
  }

  @Test
  void overlappingFaultsCombineAndEndAloneOverTheUsersStubs() throws IOException {
    bench.run(
        stubs(
            "{'request': {}, 'response': {'status': 201, 'body': 'mine', 'fixedDelayMilliseconds':"
                + " 30}}"),
        startingAt(0, new Effect.Delay(ms(60), 1)),
        between(0, 1, new Effect.Delay(ms(40), 1)),
        between(0, 1, new Effect.Status(503, 1)));
    FaultTimeline timeline = bench.inject();
    Reply all = bench.get("/");
    assertThat(all.status()).isEqualTo(503);
    assertThat(all.took()).isGreaterThanOrEqualTo(ms(100));

    until(start(timeline), 2, Injection::ended);
    Reply delayed = bench.get("/");
    assertThat(delayed).extracting(Reply::status, Reply::body).containsExactly(201, "mine");
    assertThat(delayed.took()).isGreaterThanOrEqualTo(ms(90));
    assertThat(bench.finish()).containsExactly(true, true, true);
    assertThat(bench.calls()).extracting(StubCall::status).containsExactly(503, 201);
  }

  @Test
  void makesEveryEffectThatItsDependencyOffers() {
    for (Effect effect : EveryCase.effects()) {
      if (DependencyBench.HTTP.injects(effect.getClass())) {
        bench.run(DependencyBench.HTTP, startingAt(0, effect));
        bench.inject();
        Throwable broken = catchThrowable(() -> bench.call("/", "x"));
        assertThat(bench.finish()).containsExactly(true);
        assertThat(bench.calls())
            .singleElement()
            .matches(
                call -> broken != null || call.status() != 200 || !call.delay().isZero(),
                effect.describe());
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void breaksRepliesUntilFinished(Effect.Broken.Reply kind) throws IOException {
    bench.run(DependencyBench.HTTP, startingAt(0, new Effect.Broken(kind, 1)));
    bench.inject();
    assertThatThrownBy(() -> bench.call("/", "x")).isInstanceOf(IOException.class);
    assertThat(bench.finish()).containsExactly(true);
    assertThat(bench.get("/").status()).isEqualTo(200);
    assertThat(bench.calls()).extracting(StubCall::status).containsExactly(0, 200);
  }

  @Test
  void callsBeforeAndAfterAFaultDoNotTouchIt() throws IOException {
    bench.run(
        DependencyBench.HTTP,
        between(10, 30, ERRORS),
        between(10, 30, new Effect.Delay(ms(5), 1)),
        between(20, 40, new Effect.Broken(Effect.Broken.Reply.EMPTY, 0.5)),
        startingAt(3_600_000, ERRORS));
    FaultTimeline timeline = bench.inject();
    assertThat(bench.get("/before").status()).isEqualTo(200);
    until(start(timeline), 2, Injection::ended);
    assertThat(bench.get("/after").status()).isEqualTo(200);

    assertThat(bench.finish()).containsOnly(false);
    List<AppliedFault> faults = timeline.finish();
    assertThat(faults.get(0).planned()).isEqualTo(10_000);
    assertThat(faults.get(0).began()).isBetween(10_000L, faults.get(0).ended());
    assertThat(faults.get(0).ended()).isBetween(30_000L, faults.get(2).ended());
    assertThat(faults.get(3))
        .isEqualTo(new AppliedFault("it", "status 500", 3_600_000_000L, NEVER, NEVER, Map.of()));
  }

  @Test
  void eachShareGetsItsPartOfTheCalls() throws IOException {
    bench.run(
        stubs(
            "{'request': {'urlPattern': '/.*0'}, 'response': {'status': 201}}",
            "{'request': {'urlPattern': '/.*[1-9]'}, 'response': {'status': 202}}"),
        startingAt(0, new Effect.Status(500, 0.3)),
        startingAt(0, new Effect.Status(503, 0.1)));
    bench.inject();
    Map<Integer, Long> inTurn = new HashMap<>();
    for (int i = 0; i < 20; i++) {
      inTurn.merge(bench.get("/1").status(), 1L, Long::sum);
    }
    assertThat(inTurn).isEqualTo(Map.of(500, 6L, 503, 2L, 202, 12L));

    List<Reply> replies = bench.flood(600).join();
    Map<Integer, Long> atOnce = replies.stream().collect(groupingBy(Reply::status, counting()));
    assertThat(atOnce.get(500)).isBetween(150L, 210L);
    assertThat(atOnce.get(503)).isBetween(40L, 80L);
    for (int i = 0; i < replies.size(); i++) {
      assertThat(replies.get(i).status()).isIn(500, 503, i % 10 == 0 ? 201 : 202);
    }
    assertThat(bench.finish()).containsExactly(true, true);
  }

  @Test
  void noCallGetsAWrongReplyWhileACurveChanges() throws IOException {
    Effect[] steps =
        IntStream.range(0, 30)
            .mapToObj(i -> new Effect.Status(503, i % 5 * 0.25))
            .toArray(Effect[]::new);
    bench.run(
        stubs("{'request': {'urlPattern': '/.*'}, 'response': {'status': 201}}"),
        between(0, 300, curve(10, steps)));
    FaultTimeline timeline = start(bench.inject());
    List<Reply> replies = new ArrayList<>();
    while (!Faults.injection(timeline, 0).ended()) {
      timeline.requireHealthy();
      replies.addAll(bench.flood(40).join());
    }
    assertThat(replies).extracting(Reply::status).isSubsetOf(201, 503);
    assertThat(bench.get("/").status()).isEqualTo(201);
    assertThat(bench.finish()).containsExactly(replies.stream().anyMatch(r -> r.status() == 503));
  }

  @Test
  void aCurveAtZeroIsLiftedAndUntouched() throws IOException {
    bench.run(
        DependencyBench.HTTP, startingAt(0, curve(3_600_000, new Effect.Status(500, 0), ERRORS)));
    FaultTimeline timeline = start(bench.inject());
    assertThat(bench.get("/").status()).isEqualTo(200);
    assertThat(bench.finish()).containsExactly(false);
    assertThat(timeline.finish().get(0).began()).isNotPositive();
  }

  @Test
  void statefulStubsKeepTheirStateUnderAFaultButRefuseAShare() throws IOException {
    Dependency stateful =
        stubs(
            "{'scenarioName': 's', 'requiredScenarioState': 'Started', 'newScenarioState': 'b',"
                + " 'request': {}, 'response': {'body': 'first'}}",
            "{'scenarioName': 's', 'requiredScenarioState': 'b', 'request': {}, 'response':"
                + " {'body': 'later'}}");
    bench.run(stateful, between(0, 1, ERRORS), startingAt(0, new Effect.Delay(ms(1), 1)));
    FaultTimeline timeline = bench.inject();
    assertThat(bench.get("/").status()).isEqualTo(500);
    until(start(timeline), 0, Injection::ended);
    assertThat(bench.get("/").body()).isEqualTo("first");
    bench.finish();
    assertThat(bench.get("/").body()).isEqualTo("later");

    bench.run(stateful, startingAt(0, new Effect.Status(500, 0.5)));
    assertThatThrownBy(bench::inject)
        .isInstanceOf(SetupException.class)
        .hasMessageContaining("stubs.json, which has a scenarioName");
  }

  @Test
  void refusesSharesThatCannotBeDealt() throws IOException {
    bench.run(DependencyBench.HTTP, startingAt(0, new Effect.Status(500, 0.001)));
    assertThatThrownBy(bench::inject).hasMessageContaining("at least 0.5%");

    String[] many =
        Collections.nCopies(60, "{'request': {}, 'response': {}}").toArray(String[]::new);
    bench.run(stubs(many), startingAt(0, new Effect.Status(500, 0.01)));
    assertThatThrownBy(bench::inject).hasMessageContaining("above the limit of 2000");
  }

  private Dependency stubs(String... mappings) throws IOException {
    return new WireMockKind.Http(
        write(folder, "stubs.json", "{'mappings': [" + String.join(",", mappings) + "]}"),
        null,
        false);
  }
}
