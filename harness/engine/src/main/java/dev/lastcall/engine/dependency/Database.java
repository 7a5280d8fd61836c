package dev.lastcall.engine.dependency;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.lastcall.engine.runtime.Address;
import dev.lastcall.engine.runtime.Endpoint;
import dev.lastcall.engine.runtime.Stage;
import dev.lastcall.scenario.SetupException;
import java.net.URLEncoder;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Properties;

/** PostgreSQL, with a database made for one run. */
final class Database implements Server {
  private static final String NAME = "lastcall";
  private static final int ADMIN_SECONDS = 30;
  private static final int INIT_SECONDS = 300;
  private static final int ALIVE_MILLIS = 10_000;

  /** A role made on a server's first use. Whatever has a higher id was made by a run. */
  private static final String FIRST_USE = "lastcall_first_use";

  private final String title;
  private final Stage.Postgres server;
  private final Connection admin;

  private Database(String name, Stage.Postgres server) {
    title = Server.title(name);
    this.server = server;
    admin = connect("postgres", ADMIN_SECONDS, "extended");
  }

  static Database prepare(String name, Stage.Postgres server, List<SqlScript> scripts) {
    var database = new Database(name, server);
    try {
      database.reset();
      database.run(scripts);
      return database;
    } catch (SQLException e) {
      database.close();
      throw new SetupException(database.title + " could not be prepared: " + e.getMessage(), e);
    } catch (RuntimeException e) {
      database.close();
      throw e;
    }
  }

  Connection connect() {
    return connect(NAME, ADMIN_SECONDS, "extended");
  }

  @Override
  public Address address() {
    return server.address();
  }

  @Override
  public Map<String, String> placeholders(Endpoint at) {
    String user = Stage.POSTGRES_USER;
    String password = URLEncoder.encode(server.password(), UTF_8).replace("+", "%20");
    String place = at.host() + ":" + at.port() + "/" + NAME;
    return Map.of(
        "url",
        "postgresql://" + user + ":" + password + "@" + place,
        "jdbc-url",
        "jdbc:postgresql://" + place + "?user=" + user + "&password=" + password,
        "database",
        NAME,
        "user",
        user,
        "password",
        server.password());
  }

  @Override
  public void requireAlive() {
    try {
      execute("select 1");
    } catch (SQLException e) {
      throw Server.lost(title, e);
    }
  }

  @Override
  public void close() {
    try {
      admin.close();
    } catch (SQLException e) {
      // The server has gone, and the connection with it.
    }
  }

  private void reset() throws SQLException {
    String firstUse = "(select oid from pg_roles where rolname = '" + FIRST_USE + "')";
    executeEach("select 'create role " + FIRST_USE + "' where " + firstUse + " is null");
    execute("select pg_terminate_backend(pid) from pg_stat_activity where datid > " + firstUse);
    executeEach(
        "select format('drop database %I', datname) from pg_database where oid > " + firstUse);
    executeEach("select format('drop role %I', rolname) from pg_roles where oid > " + firstUse);
    execute("alter role current_user reset all");
    execute("alter system reset all");
    execute("select pg_reload_conf()");
    execute("create database " + NAME);
    admin.setNetworkTimeout(Runnable::run, ALIVE_MILLIS);
  }

  private void run(List<SqlScript> scripts) throws SQLException {
    if (!scripts.isEmpty()) {
      // In simple mode the driver sends each statement as it is written.
      try (Connection connection = connect(NAME, INIT_SECONDS, "simple")) {
        for (SqlScript script : scripts) {
          script.run(connection);
        }
      }
    }
  }

  /** Executes the statements that a query returns. */
  private void executeEach(String query) throws SQLException {
    try (Statement statement = admin.createStatement();
        ResultSet rows = statement.executeQuery(query)) {
      while (rows.next()) {
        execute(rows.getString(1));
      }
    }
  }

  private void execute(String sql) throws SQLException {
    try (Statement statement = admin.createStatement()) {
      statement.execute(sql);
    }
  }

  private Connection connect(String database, int timeoutSeconds, String queryMode) {
    var settings = new Properties();
    settings.setProperty("user", Stage.POSTGRES_USER);
    settings.setProperty("password", server.password());
    settings.setProperty("ApplicationName", Dependencies.HARNESS);
    settings.setProperty("sslmode", "disable");
    settings.setProperty("connectTimeout", "10");
    settings.setProperty("socketTimeout", Integer.toString(timeoutSeconds));
    settings.setProperty("preferQueryMode", queryMode);
    Endpoint at = server.address().outside();
    String url = "jdbc:postgresql://" + at.host() + ":" + at.port() + "/" + database;
    try {
      return requireNonNull(new org.postgresql.Driver().connect(url, settings));
    } catch (SQLException e) {
      throw Server.lost(title, e);
    }
  }
}
