package dev.lastcall.mysql;

import static dev.lastcall.engine.dependency.FilesAndQueries.ask;
import static dev.lastcall.engine.fault.Faults.between;
import static dev.lastcall.engine.fault.Faults.injection;
import static dev.lastcall.engine.fault.Faults.latency;
import static dev.lastcall.engine.fault.Faults.start;
import static dev.lastcall.engine.fault.Faults.startingAt;
import static dev.lastcall.engine.fault.Faults.until;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.lastcall.engine.dependency.Dependencies;
import dev.lastcall.engine.dependency.DependencyBench;
import dev.lastcall.engine.dependency.sql.DatabaseLogin;
import dev.lastcall.engine.dependency.sql.DatabaseProduct;
import dev.lastcall.engine.dependency.sql.RunningDatabase;
import dev.lastcall.engine.fault.FaultTimeline;
import dev.lastcall.engine.fault.Injection;
import dev.lastcall.engine.runtime.Endpoint;
import dev.lastcall.scenario.Effect;
import dev.lastcall.scenario.Placeholders;
import java.net.URI;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whether each fault is seen to meet the target's traffic, and only that. */
abstract class FaultCases {
  private static final Effect NARROW = new Effect.Bandwidth(10_000);

  private final ServerUnderTest server;
  private final DependencyBench bench;

  FaultCases(ServerUnderTest server) {
    this.server = server;
    bench = server.bench();
  }

  @Test
  void slowsTheTargetsStatementsAndSeesThem() throws Exception {
    Dependencies run =
        bench.run(server.dependency(), startingAt(0, latency(90)), startingAt(0, NARROW));
    try (Connection target = server.asTarget(run)) {
      FaultTimeline timeline = start(bench.inject());
      until(timeline, 1, fault -> System.nanoTime() - fault.spans().get(0).from() > 100_000_000);
      long began = System.nanoTime();
      ask(target, "select 1");
      assertThat(Duration.ofNanos(System.nanoTime() - began))
          .isGreaterThanOrEqualTo(Duration.ofMillis(90));
      assertThat(bench.finish()).containsExactly(true, true);
    }
  }

  @Test
  void anIdlePoolAndTheHarnessTouchNoFault() throws Exception {
    Dependencies run =
        bench.run(
            server.dependency(),
            startingAt(0, latency(1000)),
            startingAt(0, NARROW),
            between(0, 1, new Effect.Reset()),
            startingAt(2, new Effect.Blackhole()));
    try (Connection target = server.asTarget(run)) {
      ask(target, "select 'the trial task'");
      until(start(bench.inject()), 3, Injection::began);
      assertThat(server.ask("select 'past the faults'")).isEqualTo("past the faults");
    }
    assertThat(bench.finish()).containsExactly(false, false, false, false);
  }

  /** MySQL offers TLS, and its driver takes it unless the URL says otherwise. */
  @ParameterizedTest
  @ValueSource(strings = {"jdbc:mysql:", "jdbc:mariadb:"})
  void anIdleSessionThatClosesOverTlsTouchesNoBlackhole(String scheme) throws Exception {
    assumeTrue(server.kind().equals("mysql"), "MariaDB 10 has no certificate");
    Dependencies run = bench.run(server.dependency(), startingAt(0, new Effect.Blackhole()));
    boolean own = scheme.equals("jdbc:mysql:");
    String url =
        Placeholders.fill(
            scheme + "//host/${it.database}?user=${it.user}&password=${it.password}", run::value);
    try (Connection target =
        own
            ? server.asTarget(server.driver(), url)
            : server.asTarget(new org.mariadb.jdbc.Driver(), url + "&sslMode=trust")) {
      assertThat(
              ask(
                  target,
                  "select variable_value from performance_schema.session_status where variable_name"
                      + " = 'Ssl_version'"))
          .isEqualTo("TLSv1.3");
      until(start(bench.inject()), 0, Injection::began);
    }
    // The goodbye is three records, which are all through once the server has lost the session.
    String sessions =
        "select count(*) from performance_schema.threads where connection_type = 'SSL/TLS'";
    await().until(() -> server.ask(sessions).equals("0"));

    assertThat(bench.finish()).containsExactly(false);
  }

  @ParameterizedTest
  @ValueSource(strings = {"blackhole", "reset", "down"})
  void stopsAStatementAndSeesIt(String name) throws Exception {
    Effect effect =
        Map.of(
                "blackhole",
                new Effect.Blackhole(),
                "reset",
                new Effect.Reset(),
                "down",
                new Effect.Down())
            .get(name);
    Dependencies run = bench.run(server.dependency(), startingAt(0, effect));
    try (Connection target = server.asTarget(run)) {
      FaultTimeline timeline = start(bench.inject());
      target.setNetworkTimeout(Runnable::run, 300);
      assertThatThrownBy(() -> ask(target, "select 1")).isInstanceOf(SQLException.class);
      until(timeline, 0, fault -> fault.touched() || !name.equals("down"));
    }
    assertThat(bench.finish()).containsExactly(true);
    try (Connection target = server.asTarget(run)) {
      assertThat(ask(target, "select 'back'")).isEqualTo("back");
    }
  }

  /** As with a server from a Compose file that keeps root's password to itself. */
  @Test
  void aUserWithNoRightsOnTheServerStillSeesItsOwnSessions() throws Exception {

    Dependencies run = bench.run(server.dependency(), startingAt(0, NARROW));
    server.execute("create user app identified by 'pw'; grant all on lastcall.* to app");
    URI outside;
    try (Connection harness = server.asHarness()) {
      outside = URI.create(harness.getMetaData().getURL().replaceAll("^jdbc:|\\?.*", ""));
    }
    var login =
        new DatabaseLogin(
            new Endpoint(outside.getHost(), outside.getPort()), "lastcall", "app", "pw");
    DatabaseProduct product = DatabaseProduct.named(server.kind());
    String url =
        run.value("it.jdbc-url").replaceFirst("user=[^&]+&password=[^&]+", "user=app&password=pw");
    try (var database = new RunningDatabase("db", product, login);
        Connection target = server.asTarget(new org.mariadb.jdbc.Driver(), url)) {
      FaultTimeline timeline =
          new FaultTimeline(
              List.of(startingAt(0, NARROW)),
              Map.of("it", database),
              Map.of("it", bench.route("it")));
      timeline.prepare();
      start(timeline);
      await()
          .until(
              () -> ask(target, "select sleep(0.02)") != null && injection(timeline, 0).touched());
      timeline.finish();
    }
    assertThatThrownBy(() -> new RunningDatabase("db", product, login.in("mysql")))
        .hasMessageStartingWith("Dependency \"db\" refuses the harness");
  }
}
