package dev.lastcall.engine.dependency.postgres;

import static java.util.Objects.requireNonNull;

import dev.lastcall.engine.dependency.sql.DatabaseLogin;
import dev.lastcall.engine.dependency.sql.DatabaseProduct;
import dev.lastcall.engine.runtime.Lease;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Keeps one session open on each warm server, since logging in is the slow part of a reset. */
final class AdminSessions {
  private static final int ANSWER_SECONDS = 5;
  private static final Map<DatabaseLogin, Connection> KEPT = new ConcurrentHashMap<>();

  /** The server's session, which only the run that has leased it may use. */
  static Connection of(Lease server) throws SQLException {
    if (!answers(server)) {
      KEPT.put(
          login(server), new PostgresProduct().connect(login(server), DatabaseProduct.Use.WATCH));
    }
    return requireNonNull(KEPT.get(login(server)));
  }

  /** Whether the server has such a session, and answers on it. One that does not is closed. */
  static boolean answers(Lease server) {
    Connection kept = KEPT.get(login(server));
    try {
      if (kept == null || kept.isValid(ANSWER_SECONDS)) {
        return kept != null;
      }
      kept.close();
    } catch (SQLException gone) {
      // The session has ended with its server.
    }
    KEPT.remove(login(server));
    return false;
  }

  static DatabaseLogin login(Lease server) {
    return new DatabaseLogin(
        server.address().outside(), PostgresSpec.USER, PostgresSpec.USER, server.password());
  }
}
