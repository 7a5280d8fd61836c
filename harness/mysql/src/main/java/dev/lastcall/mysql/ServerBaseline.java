package dev.lastcall.mysql;

import dev.lastcall.engine.dependency.sql.DatabaseLogin;
import dev.lastcall.engine.dependency.sql.DatabaseProduct.Use;
import dev.lastcall.engine.runtime.Lease;
import dev.lastcall.engine.runtime.Runtimes;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** What a server held before its first run, and the way back to that. */
record ServerBaseline(
    Set<String> databases,
    Set<String> accounts,
    Map<String, String> variables,
    Set<List<String>> accountDetails,
    List<List<List<String>>> systemObjects) {

  static final String ROOT = "root";

  /** The harness has an account of its own, since scripts often change root's. */
  private static final String ADMIN = "lastcall_harness";

  private static final int NO_SUCH_SESSION = 1094;

  /** By password, which is each server's own. */
  private static final Map<String, ServerBaseline> FIRST_USE = new ConcurrentHashMap<>();

  /** What a reset does not undo. */
  private static final List<String> SYSTEM_OBJECTS =
      List.of(
          "select table_name from information_schema.tables where table_schema in ('mysql', 'sys')"
              + " order by 1",
          "select routine_name from information_schema.routines where routine_schema in ('mysql',"
              + " 'sys') order by 1",
          "select event_name from information_schema.events where event_schema in ('mysql', 'sys')"
              + " order by 1",
          "select plugin_name from information_schema.plugins order by 1",
          "xa recover");

  /** Connects with every right. The first time, it notes what the server holds. */
  static Connection admin(Lease server) throws SQLException {
    if (!FIRST_USE.containsKey(server.password())) {
      try (Connection root = connect(server, ROOT, Use.SCRIPT);
          Statement statement = root.createStatement()) {
        createSuperuser(statement, ADMIN, server.password());
        FIRST_USE.put(server.password(), read(statement));
      }
    }
    return connect(server, ADMIN, Use.WATCH);
  }

  static Connection connect(Lease server, String user, Use use) throws SQLException {
    var login = new DatabaseLogin(server.address().outside(), "mysql", user, server.password());
    return new MysqlProduct().connect(login, use);
  }

  static void createSuperuser(Statement statement, String user, String password)
      throws SQLException {
    statement.execute(
        "create user " + user + " identified by " + statement.enquoteLiteral(password));
    statement.execute("grant all on *.* to " + user + " with grant option");
  }

  /** Undoes the last run, and tells whether that worked. If not, it shuts the server down. */
  static boolean reset(Lease server) {
    ServerBaseline first = FIRST_USE.get(server.password());
    if (first == null) {
      return false;
    }
    try (Connection admin = connect(server, ADMIN, Use.SCRIPT);
        Statement statement = admin.createStatement()) {
      try {
        first.restore(statement);
        return true;
      } catch (SQLException e) {
        Runtimes.tell("Replacing a database server that could not be reset: " + e.getMessage());
        statement.execute("shutdown");
        return false;
      }
    } catch (SQLException e) {
      return false;
    }
  }

  private void restore(Statement statement) throws SQLException {
    statement.execute(
        "set autocommit = 1, foreign_key_checks = 0, lock_wait_timeout = 10, sql_mode = '',"
            + " sql_select_limit = 18446744073709551615");
    statement.execute("set session transaction read write");
    endSessions(statement);
    ServerBaseline now = read(statement);
    if (!now.systemObjects.equals(systemObjects)
        || !now.accountDetails.containsAll(accountDetails)) {
      throw new SQLException(
          "its accounts, system tables or plugins were changed, or an XA transaction is open");
    }
    for (var variable : variables.entrySet()) {
      String value = variable.getValue();
      if (!value.equals(now.variables.get(variable.getKey()))) {
        String literal =
            value.matches("-?\\d+(\\.\\d+)?") ? value : statement.enquoteLiteral(value);
        statement.execute("set global " + variable.getKey() + " = " + literal);
      }
    }
    for (String database : now.databases) {
      if (!databases.contains(database) || database.equals(FreshDatabase.NAME)) {
        statement.execute("drop database `" + database.replace("`", "``") + "`");
      }
    }
    for (String account : now.accounts) {
      if (!accounts.contains(account)) {
        // MariaDB's roles have no host.
        String role = account.replaceFirst("@''$", "");
        statement.execute((role.equals(account) ? "drop user " : "drop role ") + role);
      }
    }
  }

  private static void endSessions(Statement statement) throws SQLException {
    String others =
        "select id from information_schema.processlist where id <> connection_id()"
            + " and user not in ('system user', 'event_scheduler')";
    for (String id : column(statement, others)) {
      try {
        statement.execute("kill " + id);
      } catch (SQLException e) {
        if (e.getErrorCode() != NO_SUCH_SESSION) {
          throw e;
        }
      }
    }
  }

  private static ServerBaseline read(Statement statement) throws SQLException {
    // The accounts hold times.
    statement.execute("set time_zone = '+00:00'");
    Map<String, String> variables = new HashMap<>();
    rows(statement, "show global variables").forEach(row -> variables.put(row.get(0), row.get(1)));
    List<List<List<String>>> systemObjects = new ArrayList<>();
    for (String query : SYSTEM_OBJECTS) {
      systemObjects.add(rows(statement, query));
    }
    return new ServerBaseline(
        column(statement, "show databases"),
        column(statement, "select concat(quote(user), '@', quote(host)) from mysql.user"),
        variables,
        Set.copyOf(rows(statement, "select * from mysql.user")),
        systemObjects);
  }

  private static Set<String> column(Statement statement, String query) throws SQLException {
    return rows(statement, query).stream().map(row -> row.get(0)).collect(Collectors.toSet());
  }

  private static List<List<String>> rows(Statement statement, String query) throws SQLException {
    List<List<String>> all = new ArrayList<>();
    try (ResultSet rows = statement.executeQuery(query)) {
      while (rows.next()) {
        List<String> row = new ArrayList<>();
        for (int i = 1; i <= rows.getMetaData().getColumnCount(); i++) {
          row.add(Objects.toString(rows.getString(i), ""));
        }
        all.add(row);
      }
    }
    return all;
  }
}
