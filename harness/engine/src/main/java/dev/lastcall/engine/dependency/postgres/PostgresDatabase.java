package dev.lastcall.engine.dependency.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.lastcall.engine.dependency.DependencyStart;
import dev.lastcall.engine.dependency.RunningDependency;
import dev.lastcall.engine.fault.Injection;
import dev.lastcall.engine.fault.Witness;
import dev.lastcall.engine.outcome.DependencyObserver;
import dev.lastcall.engine.outcome.Sources;
import dev.lastcall.engine.outcome.SqlSource;
import dev.lastcall.engine.proxy.ServerLost;
import dev.lastcall.engine.runtime.Endpoint;
import dev.lastcall.engine.runtime.Lease;
import dev.lastcall.engine.runtime.Waiting;
import dev.lastcall.scenario.Outcomes;
import dev.lastcall.scenario.SetupException;
import java.net.URLEncoder;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;

/** PostgreSQL, with a database made for one run. */
public final class PostgresDatabase implements RunningDependency {
  /** The application name of the harness's own connections. */
  static final String HARNESS = "lastcall-harness";

  static final String NAME = "lastcall";
  private static final int ADMIN_SECONDS = 30;
  private static final int INIT_SECONDS = 300;
  private static final int ALIVE_MILLIS = 10_000;

  /** A role made on a server's first use. Whatever has a higher id was made by a run. */
  private static final String FIRST_USE = "lastcall_first_use";

  /** Made while a target starts, so that the next run only has to rename it. */
  private static final String SPARE = "lastcall_spare";

  private static final String MAKE_SPARE = "create database " + SPARE + " allow_connections false";
  private static final String USED = "lastcall_used";

  private final String name;
  private final String title;
  private final Lease server;
  private final Queue<Connection> connections = new ConcurrentLinkedQueue<>();
  private final Connection admin;
  private volatile CompletableFuture<?> tidying = CompletableFuture.completedFuture(null);

  private PostgresDatabase(String name, Lease server) {
    this.name = name;
    title = RunningDependency.title(name);
    this.server = server;
    admin = connect("postgres", ADMIN_SECONDS, "extended");
  }

  static PostgresDatabase prepare(DependencyStart start, Lease server, List<SqlScript> scripts) {
    var database = new PostgresDatabase(start.name(), server);
    try {
      database.reset();
      database.run(scripts);
      database.tidying = Waiting.inBackground("spare", database::tidy);
      start.announce(server.address().inside(), database::placeholders);
      return database;
    } catch (SQLException e) {
      database.close();
      throw new SetupException(database.title + " could not be prepared: " + e.getMessage(), e);
    } catch (RuntimeException e) {
      database.close();
      throw e;
    }
  }

  /** A new connection to the run's database, past any fault. It ends with the run. */
  public Connection connect() {
    return connect(NAME, ADMIN_SECONDS, "extended");
  }

  private Map<String, String> placeholders(Endpoint at) {
    String user = PostgresSpec.USER;
    String password = URLEncoder.encode(server.password(), UTF_8).replace("+", "%20");
    String place = at.authority() + "/" + NAME;
    String login = "?user=" + user + "&password=" + password;
    return Map.ofEntries(
        Map.entry("url", "postgresql://" + user + ":" + password + "@" + place),
        Map.entry("jdbc-url", "jdbc:postgresql://" + place + login),
        Map.entry("database", NAME),
        Map.entry("user", user),
        Map.entry("password", server.password()));
  }

  @Override
  public DependencyObserver observer(Sources run) {
    // A query that names no database is for the only one.
    return (wanted, workloads) ->
        wanted instanceof Outcomes.Sql sql
                && (sql.database() == null || sql.database().equals(name))
            ? Optional.of(new SqlSource(sql, run.values(), name, this::connect))
            : Optional.empty();
  }

  @Override
  public Witness witness(List<Injection> slowing) {
    return new StatementWitness(admin, slowing);
  }

  @Override
  public void requireAlive() {
    try {
      execute("select 1");
    } catch (SQLException e) {
      throw new ServerLost(title, e);
    }
  }

  @Override
  public void close() {
    // If that failed, the next run does it.
    tidying.exceptionally(failure -> null).join();
    for (Connection connection : connections) {
      try {
        connection.close();
      } catch (SQLException e) {
        // The server has gone, and the connection with it.
      }
    }
  }

  private void reset() throws SQLException {
    String firstUse = "(select oid from pg_roles where rolname = '" + FIRST_USE + "')";
    executeEach("select 'create role " + FIRST_USE + "' where " + firstUse + " is null");
    execute("select pg_terminate_backend(pid) from pg_stat_activity where datid > " + firstUse);
    // A role can go only after the database in which it owns things.
    executeEach(
        """
        select format(case when datname = '%s' and not exists (select from pg_roles where oid > %s)
                      then 'alter database %%I rename to %s' else 'drop database %%I' end, datname)
        from pg_database where oid > %2$s and datname <> '%s' order by datname = '%1$s'
        """
            .formatted(NAME, firstUse, USED, SPARE));
    executeEach("select format('drop role %I', rolname) from pg_roles where oid > " + firstUse);
    execute("alter role current_user reset all");
    execute("alter system reset all");
    execute("select pg_reload_conf()");
    executeEach(
        "select '%s' where not exists (select from pg_database where datname = '%s')"
            .formatted(MAKE_SPARE, SPARE));
    execute("alter database " + SPARE + " rename to " + NAME);
    execute("alter database " + NAME + " allow_connections true");
    admin.setNetworkTimeout(Runnable::run, ALIVE_MILLIS);
  }

  private boolean tidy() throws SQLException {
    try (Statement statement = connect("postgres", ADMIN_SECONDS, "simple").createStatement()) {
      statement.execute("drop database if exists " + USED);
      return statement.execute(MAKE_SPARE);
    }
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
    settings.setProperty("user", PostgresSpec.USER);
    settings.setProperty("password", server.password());
    settings.setProperty("ApplicationName", HARNESS);
    settings.setProperty("sslmode", "disable");
    settings.setProperty("connectTimeout", "10");
    settings.setProperty("socketTimeout", Integer.toString(timeoutSeconds));
    settings.setProperty("preferQueryMode", queryMode);
    String url = "jdbc:postgresql://" + server.address().outside().authority() + "/" + database;
    try {
      Connection connection = requireNonNull(new org.postgresql.Driver().connect(url, settings));
      connections.add(connection);
      return connection;
    } catch (SQLException e) {
      throw new ServerLost(title, e);
    }
  }
}
