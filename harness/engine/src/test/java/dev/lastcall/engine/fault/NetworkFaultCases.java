package dev.lastcall.engine.fault;

import static dev.lastcall.engine.dependency.FilesAndQueries.ask;
import static dev.lastcall.engine.fault.Calls.exchange;
import static dev.lastcall.engine.fault.Calls.send;
import static dev.lastcall.engine.fault.Calls.timed;
import static dev.lastcall.engine.fault.Faults.between;
import static dev.lastcall.engine.fault.Faults.curve;
import static dev.lastcall.engine.fault.Faults.latency;
import static dev.lastcall.engine.fault.Faults.ms;
import static dev.lastcall.engine.fault.Faults.start;
import static dev.lastcall.engine.fault.Faults.startingAt;
import static dev.lastcall.engine.fault.Faults.until;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.lastcall.engine.dependency.DependencyBench;
import dev.lastcall.scenario.Effect;
import java.io.IOException;
import java.net.ConnectException;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Locale;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Faults through Toxiproxy. */
public abstract class NetworkFaultCases {
  private static final Effect NARROW = new Effect.Bandwidth(10_000);
  private static final Effect BLACKHOLE = new Effect.Blackhole();
  private static final Effect RESET = new Effect.Reset();
  private static final Effect DOWN = new Effect.Down();

  private final DependencyBench bench;

  protected NetworkFaultCases(DependencyBench bench) {
    this.bench = bench;
  }

  @Test
  void slowsADatabaseAndSeesItsQueries() throws Exception {
    bench.run(
        DependencyBench.POSTGRES,
        between(0, 1, latency(50)),
        startingAt(0, latency(40)),
        startingAt(2, NARROW));
    try (Connection target = bench.connectAsTarget()) {
      FaultTimeline timeline = bench.inject();
      assertThat(timed(() -> ask(target, "select 1"))).isGreaterThanOrEqualTo(ms(90));
      until(start(timeline), 0, Injection::touched);
      until(timeline, 2, Injection::began);
      assertThat(timed(() -> ask(target, "select repeat('x', 1500)")))
          .isGreaterThanOrEqualTo(ms(140));
    }
    assertThat(bench.finish()).containsExactly(true, true, true);
  }

  @Test
  void anIdlePoolAndTheHarnessDoNotTouchADatabasesFaults() throws Exception {
    bench.run(
        DependencyBench.POSTGRES,
        startingAt(0, latency(1000)),
        startingAt(0, NARROW),
        between(0, 1, RESET),
        startingAt(2, BLACKHOLE));
    try (Connection target = bench.connectAsTarget();
        Connection harness = bench.connectAsHarness(DependencyBench.NAME)) {
      ask(target, "select 'the trial task'");
      FaultTimeline timeline = start(bench.inject());
      until(timeline, 3, Injection::began);
      assertThat(ask(harness, "select 'past the faults'")).isEqualTo("past the faults");
    }
    assertThat(bench.finish()).containsExactly(false, false, false, false);
  }

  @Test
  void aBlackholeSwallowsAReplyThatWasOnItsWay() throws Exception {
    bench.run(DependencyBench.POSTGRES, startingAt(0, BLACKHOLE));
    try (Connection target = bench.connectAsTarget();
        Connection harness = bench.connectAsHarness(DependencyBench.NAME)) {
      ask(harness, "select pg_advisory_lock(1)");
      var query = new FutureTask<>(() -> ask(target, "select pg_advisory_lock(1)"));
      new Thread(query).start();
      awaitTrue(harness, "select count(*) = 1 from pg_locks where not granted");
      bench.inject();
      ask(harness, "select pg_advisory_unlock(1)");
      assertThatThrownBy(() -> query.get(150, TimeUnit.MILLISECONDS))
          .isInstanceOf(TimeoutException.class);
      awaitTrue(harness, "select count(*) = 1 from pg_stat_activity where state <> 'idle'");

      assertThat(bench.finish()).containsExactly(true);
      assertThatThrownBy(query::get).hasCauseInstanceOf(SQLException.class);
    }
  }

  @Test
  void aBlackholeSwallowsRequestsAndKeepsConnectionsOpen() throws IOException {
    bench.run(DependencyBench.HTTP, startingAt(0, BLACKHOLE), between(0, 1, BLACKHOLE));
    FaultTimeline timeline = bench.inject();
    try (Socket target = bench.openAsTarget()) {
      target.setSoTimeout(100);
      assertThatThrownBy(() -> exchange(target, 0)).isInstanceOf(SocketTimeoutException.class);
      until(start(timeline), 1, Injection::ended);
      assertThatThrownBy(target.getInputStream()::read).isInstanceOf(SocketTimeoutException.class);
      assertThat(bench.finish()).containsExactly(true, true);
    }
    assertThat(bench.calls()).isEmpty();
    exchangeOnce();
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 500_000})
  void aResetStopsARequestBeforeTheServer(int bytes) throws IOException {
    bench.run(DependencyBench.HTTP, startingAt(0, RESET));
    try (Socket target = bench.openAsTarget()) {
      exchange(target, 0);
      bench.inject();
      assertThatThrownBy(() -> exchange(target, bytes))
          .isInstanceOf(IOException.class)
          .isNotInstanceOf(SocketTimeoutException.class);
    }
    assertThat(bench.finish()).containsExactly(true);
    assertThat(bench.calls()).hasSize(1);
    exchangeOnce();
  }

  @Test
  void downCutsRefusesAndComesBackOnTheSamePort() throws IOException {
    bench.run(DependencyBench.HTTP, startingAt(0, DOWN));
    try (Socket target = bench.openAsTarget()) {
      exchange(target, 0);
      until(start(bench.inject()), 0, Injection::touched);
      assertThatThrownBy(() -> exchange(target, 0)).isInstanceOf(IOException.class);
    }
    awaitRefusal();
    assertThat(bench.finish()).containsExactly(true);
    exchangeOnce();
  }

  @Test
  void downSeesAnAttemptWhenItCutNothing() throws IOException {
    bench.run(DependencyBench.HTTP, startingAt(0, DOWN));
    FaultTimeline timeline = start(bench.inject());
    assertThatThrownBy(this::exchangeOnce).isInstanceOf(IOException.class);
    until(timeline, 0, Injection::touched);
    awaitRefusal();
    assertThat(bench.finish()).containsExactly(true);
    assertThat(bench.calls()).isEmpty();
    exchangeOnce();
  }

  @Test
  void trafficBeforeAndAfterTouchesNoFault() throws IOException {
    bench.run(
        DependencyBench.HTTP,
        between(10, 50, latency(5)),
        between(10, 50, NARROW),
        between(20, 40, BLACKHOLE),
        between(30, 60, RESET),
        between(40, 80, DOWN));
    exchangeOnce();
    awaitClosed();
    until(start(bench.inject()), 4, Injection::ended);
    exchangeOnce();
    assertThat(bench.finish()).containsOnly(false);
  }

  @Test
  void slowsAStubBothWaysAlongACurve() throws Exception {
    bench.run(
        DependencyBench.HTTP,
        startingAt(0, curve(1, latency(60), latency(0))),
        startingAt(0, NARROW));
    FaultTimeline timeline = bench.inject();
    assertThat(timed(this::exchangeOnce)).isGreaterThanOrEqualTo(ms(60));
    until(start(timeline), 0, curve -> !curve.acting());
    try (Socket target = bench.openAsTarget()) {
      assertThat(timed(() -> exchange(target, 1500))).isGreaterThanOrEqualTo(ms(140));
    }
    assertThat(bench.finish()).containsExactly(true, true);
  }

  @Test
  void latencyMissesAReplyThatIsStillHeldByADelay() throws IOException {
    bench.run(
        DependencyBench.HTTP,
        startingAt(0, latency(5)),
        startingAt(0, new Effect.Delay(Duration.ofSeconds(25), 1)));
    start(bench.inject());
    try (Socket target = bench.openAsTarget()) {
      send(target, 0);
      await().pollInterval(ms(5)).until(() -> !bench.calls().isEmpty());
      assertThat(bench.finish()).containsExactly(false, true);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"tr-TR", "ar-EG"})
  void worksWhereLettersAndDigitsAreSpeltOtherwise(String language) throws IOException {
    Locale before = Locale.getDefault();
    Locale.setDefault(Locale.forLanguageTag(language));
    try {
      bench.run(
          DependencyBench.HTTP,
          startingAt(0, NARROW),
          startingAt(0, BLACKHOLE),
          startingAt(0, RESET),
          startingAt(0, DOWN));
      bench.inject();
      assertThatThrownBy(this::exchangeOnce).isInstanceOf(IOException.class);
      bench.finish();
      exchangeOnce();
    } finally {
      Locale.setDefault(before);
    }
  }

  private void awaitRefusal() {
    await()
        .pollInterval(ms(5))
        .untilAsserted(
            () -> assertThatThrownBy(this::exchangeOnce).isInstanceOf(ConnectException.class));
  }

  private void awaitClosed() {
    await()
        .pollInterval(ms(5))
        .until(
            () -> bench.route(DependencyBench.NAME).traffic(),
            traffic -> traffic.sent() > 100 && traffic.swallowed() == 0);
  }

  private static void awaitTrue(Connection harness, String query) {
    await().pollInterval(ms(5)).until(() -> ask(harness, query).equals("t"));
  }

  private String exchangeOnce() throws IOException {
    try (Socket target = bench.openAsTarget()) {
      return exchange(target, 0);
    }
  }
}
