package dev.lastcall.engine.dependency.sql;

import dev.lastcall.engine.fault.Injection;
import dev.lastcall.engine.fault.Witness;
import dev.lastcall.engine.proxy.ServerLost;
import dev.lastcall.history.AppliedFault.Counter;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/**
 * Latency or a bandwidth limit met a database's traffic if one of the target's sessions began or
 * ended a statement while it was on.
 */
final class StatementWitness implements Witness {
  private static final long COUNT_EVERY_NANOS = Duration.ofMillis(250).toNanos();

  private final String title;
  private final Connection connection;
  private final String ages;
  private final List<Injection> injections;

  private boolean wasNeeded;
  private long sampled;
  private final Map<Counter, Long> mostSessions = new EnumMap<>(Counter.class);

  /** The query is a product's {@link DatabaseProduct#sessionAges}. */
  StatementWitness(String title, Connection connection, String ages, List<Injection> injections) {
    this.title = title;
    this.ages = ages;
    this.connection = connection;
    this.injections = injections;
  }

  @Override
  public Map<Counter, Long> mostSessions() {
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
    try (PreparedStatement query = connection.prepareStatement(ages)) {
      long asked = System.nanoTime();
      try (ResultSet rows = query.executeQuery()) {
        sampled = System.nanoTime();
        Map<Counter, Long> sessions = new EnumMap<>(Counter.class);
        while (rows.next()) {
          sessions.merge(Counter.SESSIONS, 1L, Long::sum);
          if (rows.getBoolean(3)) {
            sessions.merge(Counter.TLS_SESSIONS, 1L, Long::sum);
          }

          long earliest = asked - (long) (rows.getDouble(2) * 1e9);
          long latest = sampled - (long) (rows.getDouble(1) * 1e9);
          for (Injection each : injections) {
            if (!each.touched()) {
              each.countIfOn(Counter.STATEMENTS, 1, earliest, latest);
            }
          }
        }
        sessions.forEach((counter, now) -> mostSessions.merge(counter, now, Math::max));
      }
    } catch (SQLException e) {
      throw new ServerLost(title, e);
    }
  }
}
