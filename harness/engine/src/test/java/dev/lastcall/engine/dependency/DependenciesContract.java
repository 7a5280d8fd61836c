package dev.lastcall.engine.dependency;

import static dev.lastcall.engine.dependency.DependencyBench.NAME;
import static dev.lastcall.history.Micros.NEVER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.lastcall.engine.clock.RunClock;
import dev.lastcall.engine.dependency.postgres.DatabaseCases;
import dev.lastcall.engine.dependency.wiremock.StubCases;
import dev.lastcall.engine.dependency.wiremock.StubFaultCases;
import dev.lastcall.engine.fault.FaultTimeline;
import dev.lastcall.engine.fault.NetworkFaultCases;
import dev.lastcall.engine.runtime.ServiceRuntime;
import dev.lastcall.history.AppliedFault;
import dev.lastcall.scenario.Dependency;
import dev.lastcall.scenario.Effect;
import dev.lastcall.scenario.Fault;
import dev.lastcall.scenario.Placeholders;
import dev.lastcall.scenario.SetupException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.ClassOrderer;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestClassOrder;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** What dependencies and faults do on every runtime. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestClassOrder(ClassOrderer.OrderAnnotation.class)
public abstract class DependenciesContract {
  protected DependencyBench bench;

  protected abstract ServiceRuntime open();

  @BeforeAll
  void startServers(@TempDir Path folder) throws IOException {
    bench = new DependencyBench(open(), folder);
    runEverything();
  }

  @AfterEach
  void endRun() {
    bench.endRun();
  }

  @AfterAll
  void stopServers() {
    bench.close();
  }

  private Dependencies runEverything() {
    return bench.run(
        Map.of("db", DependencyBench.POSTGRES, NAME, DependencyBench.HTTP),
        new Fault("db", Duration.ZERO, null, new Effect.Reset()),
        new Fault(NAME, Duration.ofMillis(1), null, new Effect.Status(500, 1)));
  }

  @Test
  void routesOnlyWhatHasANetworkFault() {
    Dependencies routed = runEverything();
    assertThat(bench.leases()).containsExactlyInAnyOrder("postgres", "wiremock", "toxiproxy");
    assertThat(routed.value("db.jdbc-url")).contains(bench.route("db").entrance().authority());
    assertThatThrownBy(() -> bench.route(NAME)).hasMessage(NAME);

    Dependencies direct = bench.run(Map.of("db", DependencyBench.POSTGRES));
    assertThat(bench.leases()).containsExactly("postgres");
    assertThat(direct.value("db.url"))
        .isEqualTo(
            Placeholders.fill(
                "postgresql://${db.user}:${db.password}@${db.host}:${db.port}/${db.database}",
                direct::value));
  }

  @Test
  void everyPlaceholderThatTheRulesAllowHasAValue() {
    Dependencies all = runEverything();

    assertThat(DependencyBench.POSTGRES.placeholders())
        .allMatch(part -> !all.value("db." + part).isEmpty());
    assertThat(DependencyBench.HTTP.placeholders())
        .allMatch(part -> !all.value("it." + part).isEmpty());
  }

  @Test
  void aKindThatIsNotOnTheClassPathNamesItsModule() {
    record Mysql() implements Dependency {}

    assertThatThrownBy(() -> bench.run(new Mysql()))
        .isInstanceOf(SetupException.class)
        .hasMessageEndingWith("Add the dependency dev.lastcall:lastcall-mysql.");
    assertThat(bench.leases()).isEmpty();
  }

  @Nested
  class Databases extends DatabaseCases {
    Databases() {
      super(bench);
    }
  }

  @Nested
  class Stubs extends StubCases {
    Stubs() {
      super(bench);
    }
  }

  @Nested
  class StubFaults extends StubFaultCases {
    StubFaults() {
      super(bench);
    }
  }

  @Nested
  class NetworkFaults extends NetworkFaultCases {
    NetworkFaults() {
      super(bench);
    }
  }

  @Nested
  @Order(Integer.MAX_VALUE)
  class WhenTheServersDie {
    @Test
    void theRunIsToldAndNoFaultCountsAsTouched() {
      Dependencies dependencies = runEverything();
      FaultTimeline timeline = bench.inject();
      dependencies.requireAlive();
      bench.close();

      assertThatThrownBy(dependencies::requireAlive)
          .isInstanceOf(SetupException.class)
          .hasMessageMatching("(?s)Dependency \"(db|it)\" has died.*");
      assertThatThrownBy(() -> bench.connectAsHarness("db"))
          .hasMessageStartingWith("Dependency \"db\" has died");
      assertThatThrownBy(bench::calls).hasMessageStartingWith("Dependency \"it\" has died");
      assertThatThrownBy(dependencies.routes.to("db")::traffic)
          .hasMessageStartingWith("Toxiproxy has died");

      timeline.start(RunClock.startingIn(Duration.ZERO));
      await()
          .pollInterval(Duration.ofMillis(10))
          .untilAsserted(
              () ->
                  assertThatThrownBy(timeline::requireHealthy)
                      .isInstanceOf(SetupException.class)
                      .hasMessageContaining("has died"));
      List<AppliedFault> faults = timeline.finish();
      assertThat(faults).noneMatch(AppliedFault::touched);
      assertThat(faults.get(0).ended()).isNotEqualTo(NEVER);
      assertThat(faults.get(1).began()).isEqualTo(NEVER);
    }
  }
}
