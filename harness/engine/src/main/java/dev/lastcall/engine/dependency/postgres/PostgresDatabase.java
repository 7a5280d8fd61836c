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

  /**
   * Lists the commands that undo the last run and leave a spare. Its database is only renamed,
   * since dropping is slow, unless it made a role: that can go only after whatever it owns.
   */
  private static final String UNDOING =
      """
      with first_use as (select oid as id from pg_roles where rolname = '%1$s'),
        roles as (select rolname from pg_roles, first_use where oid > id),
        databases as (
          select datname, datname = '%2$s' and not exists (select from roles) as kept
          from pg_database, first_use where oid > id and datname <> '%3$s')
      select 1 as step, 'create role %1$s' as command where not exists (select from first_use)
      union all select 2, format('select pg_terminate_backend(%%s)', pid)
        from pg_stat_activity, first_use where datid > id
      union all select 3, format('drop database %%I', datname) from databases where not kept
      union all select 4, 'alter database %2$s rename to %4$s' from databases where kept
      union all select 5, format('drop role %%I', rolname) from roles
      union all select 6, '%5$s' where not exists (select from pg_database where datname = '%3$s')
      order by step
      """
          .formatted(FIRST_USE, NAME, SPARE, USED, MAKE_SPARE);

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
    try (Statement statement = admin.createStatement();
        ResultSet steps = statement.executeQuery(UNDOING)) {
      while (steps.next()) {
        execute(admin, steps.getString("command"));
      }
    }
    execute(admin, "alter system reset all");
    execute(
        admin,
        """
        select pg_reload_conf();
        alter role current_user reset all;
        alter database %s rename to %s;
        alter database %2$s allow_connections true
        """
            .formatted(SPARE, NAME));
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

  private static void execute(Connection admin, String sql) throws SQLException {
    try (Statement statement = admin.createStatement()) {
      statement.execute(sql);
    }
  }
}
