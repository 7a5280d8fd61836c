package dev.lastcall.engine.dependency.postgres;

import dev.lastcall.engine.dependency.DependencyStart;
import dev.lastcall.engine.dependency.RunningDependency;
import dev.lastcall.engine.dependency.sql.DatabaseLogin;
import dev.lastcall.engine.dependency.sql.DatabaseProduct;
import dev.lastcall.engine.dependency.sql.RunningDatabase;
import dev.lastcall.engine.dependency.sql.SqlScript;
import dev.lastcall.engine.runtime.Lease;
import dev.lastcall.engine.runtime.Waiting;
import dev.lastcall.scenario.SetupException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** PostgreSQL, with a database made for one run. */
final class PostgresDatabase extends RunningDatabase {
  private static final DatabaseProduct PRODUCT = new PostgresProduct();

  private final CompletableFuture<?> tidying;

  private PostgresDatabase(String name, DatabaseLogin login, Connection admin, Lease server) {
    super(name, PRODUCT, login, admin);
    tidying = Waiting.inBackground("spare", () -> PostgresReset.tidy(server));
  }

  static RunningDatabase prepare(DependencyStart start, Lease server, List<SqlScript> scripts) {
    DatabaseLogin login = PostgresReset.login(server).in(PostgresReset.NAME);
    Connection admin;
    try {
      admin = PostgresReset.begin(server);
      run(scripts, login);
    } catch (SQLException e) {
      String title = RunningDependency.title(start.name());
      throw new SetupException(title + " could not be prepared: " + e.getMessage(), e);
    }
    start.announce(
        server.address().inside(),
        at -> placeholders(login.at(at), "postgresql", "postgresql", ""));
    return new PostgresDatabase(start.name(), login, admin, server);
  }

  @Override
  public void close() {
    // If that failed, the next run does it.
    tidying.exceptionally(failure -> null).join();
    super.close();
  }

  /** They share a session, since there may be hundreds and each ends by resetting it. */
  private static void run(List<SqlScript> scripts, DatabaseLogin login) throws SQLException {
    if (!scripts.isEmpty()) {
      try (Connection connection = PRODUCT.connect(login, DatabaseProduct.Use.SCRIPT)) {
        for (SqlScript script : scripts) {
          script.run(connection);
        }
      }
    }
  }
}
