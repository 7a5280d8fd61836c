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
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** PostgreSQL, with a database made for one run. */
final class PostgresDatabase extends RunningDatabase {
  private static final DatabaseProduct PRODUCT = new PostgresProduct();
  private static final String NAME = "lastcall";
  private static final int ADMIN_MILLIS = 30_000;

  /** A role made on a server's first use. Whatever has a higher id was made by a run. */
  private static final String FIRST_USE = "lastcall_first_use";

  /** Made while a target starts, so that the next run only has to rename it. */
  private static final String SPARE = "lastcall_spare";

  private static final String MAKE_SPARE = "create database " + SPARE + " allow_connections false";
  private static final String USED = "lastcall_used";

  private final CompletableFuture<?> tidying;

  private PostgresDatabase(String name, DatabaseLogin login, Connection admin) {
    super(name, PRODUCT, login, admin);
    tidying = Waiting.inBackground("spare", () -> tidy(login));
  }

  static RunningDatabase prepare(DependencyStart start, Lease server, List<SqlScript> scripts) {
    DatabaseLogin login = AdminSessions.login(server).in(NAME);
    Connection admin;
    try {
      admin = AdminSessions.of(server);
      admin.setNetworkTimeout(Runnable::run, ADMIN_MILLIS);
      reset(admin);
      admin.setNetworkTimeout(Runnable::run, (int) DatabaseProduct.Use.WATCH.limit().toMillis());
      run(scripts, login);
    } catch (SQLException e) {
      String title = RunningDependency.title(start.name());
      throw new SetupException(title + " could not be prepared: " + e.getMessage(), e);
    }
    start.announce(
        server.address().inside(),
        at -> placeholders(login.at(at), "postgresql", "postgresql", ""));
    return new PostgresDatabase(start.name(), login, admin);
  }

  @Override
  public void close() {
    // If that failed, the next run does it.
    tidying.exceptionally(failure -> null).join();
    super.close();
  }

  private static void reset(Connection admin) throws SQLException {
    String firstUse = "(select oid from pg_roles where rolname = '" + FIRST_USE + "')";
    executeEach(admin, "select 'create role " + FIRST_USE + "' where " + firstUse + " is null");
    execute(
        admin, "select pg_terminate_backend(pid) from pg_stat_activity where datid > " + firstUse);
    // A role can go only after the database in which it owns things.
    executeEach(
        admin,
        """
        select format(case when datname = '%s' and not exists (select from pg_roles where oid > %s)
                      then 'alter database %%I rename to %s' else 'drop database %%I' end, datname)
        from pg_database where oid > %2$s and datname <> '%s' order by datname = '%1$s'
        """
            .formatted(NAME, firstUse, USED, SPARE));
    executeEach(
        admin, "select format('drop role %I', rolname) from pg_roles where oid > " + firstUse);
    execute(admin, "alter role current_user reset all");
    execute(admin, "alter system reset all");
    execute(admin, "select pg_reload_conf()");
    executeEach(
        admin,
        "select '%s' where not exists (select from pg_database where datname = '%s')"
            .formatted(MAKE_SPARE, SPARE));
    execute(admin, "alter database " + SPARE + " rename to " + NAME);
    execute(admin, "alter database " + NAME + " allow_connections true");
  }

  private static boolean tidy(DatabaseLogin login) throws SQLException {
    try (Connection admin = connectAsAdmin(login)) {
      execute(admin, "drop database if exists " + USED);
      execute(admin, MAKE_SPARE);
      return true;
    }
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

  private static Connection connectAsAdmin(DatabaseLogin login) throws SQLException {
    Connection admin = PRODUCT.connect(login.in(PostgresSpec.USER), DatabaseProduct.Use.SCRIPT);
    admin.setNetworkTimeout(Runnable::run, ADMIN_MILLIS);
    return admin;
  }

  /** Executes the statements that a query returns. */
  private static void executeEach(Connection admin, String query) throws SQLException {
    try (Statement statement = admin.createStatement();
        ResultSet rows = statement.executeQuery(query)) {
      while (rows.next()) {
        execute(admin, rows.getString(1));
      }
    }
  }

  private static void execute(Connection admin, String sql) throws SQLException {
    try (Statement statement = admin.createStatement()) {
      statement.execute(sql);
    }
  }
}
