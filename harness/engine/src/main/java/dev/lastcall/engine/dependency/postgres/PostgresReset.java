package dev.lastcall.engine.dependency.postgres;

import dev.lastcall.engine.dependency.sql.DatabaseLogin;
import dev.lastcall.engine.dependency.sql.DatabaseProduct;
import dev.lastcall.engine.runtime.Lease;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Makes a warm server as good as new, through a session that is kept since logging in is slow. */
final class PostgresReset {
  /** The run's database. */
  static final String NAME = "lastcall";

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

  /** The roles and their settings, of which a run may have changed more than is undone. */
  private static final String ROLES =
      """
      select concat(
        (select array_agg(r order by oid) from pg_authid r),
        (select array_agg(s order by setdatabase, setrole) from pg_db_role_setting s
          where setdatabase not in (select oid from pg_database where datname = '%s')))
      """
          .formatted(USED);

  private static final Map<DatabaseLogin, Kept> KEPT = new ConcurrentHashMap<>();

  /** A server's session, and its {@link #ROLES} before the first run. */
  private record Kept(Connection admin, String roles) {}

  private PostgresReset() {}

  static DatabaseLogin login(Lease server) {
    return new DatabaseLogin(
        server.address().outside(), PostgresSpec.USER, PostgresSpec.USER, server.password());
  }

  /** Gives a new or reclaimed server an empty database, and returns the session that watches it. */
  static Connection begin(Lease server) throws SQLException {
    Kept kept = KEPT.get(login(server));
    if (kept == null) {
      Connection admin = new PostgresProduct().connect(login(server), DatabaseProduct.Use.WATCH);
      kept = new Kept(admin, undo(admin));
      KEPT.put(login(server), kept);
    }
    execute(
        kept.admin,
        "alter database %s rename to %s; alter database %2$s allow_connections true"
            .formatted(SPARE, NAME));
    kept.admin.setNetworkTimeout(Runnable::run, (int) DatabaseProduct.Use.WATCH.limit().toMillis());
    return kept.admin;
  }

  /** Undoes the last run. False if the server is dead, or some of that run would remain. */
  static boolean reclaim(Lease server) {
    Kept kept = KEPT.remove(login(server));
    if (kept == null) {
      return false;
    }
    try {
      if (undo(kept.admin).equals(kept.roles)) {
        KEPT.put(login(server), kept);
        return true;
      }
    } catch (SQLException cannotBeUndone) {
      // The next run gets a new server.
    }
    try {
      kept.admin.abort(Runnable::run);
    } catch (SQLException alreadyGone) {
      // It would end with its server anyway.
    }
    return false;
  }

  /** Does the slow part of the next reset. */
  static boolean tidy(Lease server) throws SQLException {
    try (Connection admin =
        new PostgresProduct().connect(login(server), DatabaseProduct.Use.SCRIPT)) {
      admin.setNetworkTimeout(Runnable::run, ADMIN_MILLIS);
      execute(admin, "drop database if exists " + USED);
      execute(admin, MAKE_SPARE);
      return true;
    }
  }

  /** Returns the {@link #ROLES} that are left. */
  private static String undo(Connection admin) throws SQLException {
    try (Statement statement = admin.createStatement()) {
      ResultSet steps = statement.executeQuery(UNDOING);
      // A frozen server is found out as soon as in any health check. Only the commands may be slow.
      admin.setNetworkTimeout(Runnable::run, ADMIN_MILLIS);
      while (steps.next()) {
        execute(admin, steps.getString("command"));
      }
      execute(admin, "alter system reset all");
      execute(admin, "select pg_reload_conf(); alter role current_user reset all");
      ResultSet roles = statement.executeQuery(ROLES);
      roles.next();
      return roles.getString(1);
    }
  }

  private static void execute(Connection admin, String sql) throws SQLException {
    try (Statement statement = admin.createStatement()) {
      statement.execute(sql);
    }
  }
}
