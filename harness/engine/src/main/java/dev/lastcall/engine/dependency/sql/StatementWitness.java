package dev.lastcall.engine.dependency.postgres;

import dev.lastcall.engine.fault.Injection;
import dev.lastcall.engine.fault.Witness;
import dev.lastcall.engine.proxy.ServerLost;
import dev.lastcall.history.AppliedFault.Counter;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;

/**
 * Latency or a bandwidth limit met a database's traffic if one of the target's sessions began or
 * ended a statement while it was on.
 */
final class StatementWitness implements Witness {
  private static final long COUNT_EVERY_NANOS = Duration.ofMillis(250).toNanos();

  // Ages, because the server's clock may not be ours.
  private static final String AGES =
      """
      select extract(epoch from clock_timestamp() - coalesce(state_change, backend_start))::float8
      from pg_stat_activity
      where datname = ? and backend_type = 'client backend'
        and application_name <> ?
      """;

  private final Connection connection;
  private final List<Injection> injections;

  private boolean wasNeeded;
  private long sampled;
  private int mostSessions;

  StatementWitness(Connection connection, List<Injection> injections) {
    this.connection = connection;
    this.injections = injections;
  }

  @Override
  public long mostSessions() {
    return mostSessions;
  }

  @Override
  public void prepare() {
    sample();
  }

  @Override
  public void watch() {
    boolean needed = injections.stream().anyMatch(Injection::needsWitness);
    if (needed || wasNeeded || System.nanoTime() - sampled > COUNT_EVERY_NANOS) {
      sample();
    }
    wasNeeded = needed;
  }

  @Override
  public void conclude() {
    sample();
  }

  private void sample() {
    try (PreparedStatement query = connection.prepareStatement(AGES)) {
      query.setString(1, PostgresDatabase.NAME);
      query.setString(2, PostgresDatabase.HARNESS);
      long asked = System.nanoTime();
      try (ResultSet rows = query.executeQuery()) {
        sampled = System.nanoTime();
        int sessions = 0;
        for (; rows.next(); sessions++) {
          long age = (long) (rows.getDouble(1) * 1e9);
          for (Injection each : injections) {
            if (!each.touched()) {
              each.countIfOn(Counter.STATEMENTS, 1, asked - age, sampled - age);
            }
          }
        }
        mostSessions = Math.max(mostSessions, sessions);
      }
    } catch (SQLException e) {
      throw new ServerLost("PostgreSQL", e);
    }
  }
}
