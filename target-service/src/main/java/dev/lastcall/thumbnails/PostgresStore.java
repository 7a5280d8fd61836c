package dev.lastcall.thumbnails;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import java.sql.Array;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The task store, on the tables of {@code schema.sql}. */
public class PostgresStore implements TaskStore {
  private static final Logger LOG = LoggerFactory.getLogger(PostgresStore.class);
  private static final String NOBODY = "";

  // One statement, so that a task that runs twice is still charged once.
  private static final String FINISH =
      """
      with finished as (
        insert into thumbnails (id, kind, state) values (?, ?, ?)
        on conflict (id) do update set state = excluded.state, image = ''
          where thumbnails.state <> 'done'
        returning id, state)
      insert into charges (id) select id from finished where state = 'done'
      """;
  private static final String PEND =
      """
      insert into thumbnails (state, process, id, kind, request_id, image)
      select 'pending', ?, * from unnest(?, ?, ?, ?)
      on conflict (id) do nothing
      """;

  private final Claims claims;
  private final HikariDataSource pool;
  private final int timeoutMillis;

  /** Connects, and bounds each read by the timeout. */
  public PostgresStore(HikariConfig config, Duration timeout) {
    this(config, timeout, new Claims());
  }

  public PostgresStore(HikariConfig config, Duration timeout, Claims claims) {
    this.claims = claims;
    config.setConnectionInitSql(claims.holdStatement());
    pool = new HikariDataSource(config);
    timeoutMillis = Math.toIntExact(timeout.toMillis());
  }

  /** A connection pool in which no wait is unbounded. */
  public static HikariConfig config(Settings.Database database) {
    HikariConfig config = new HikariConfig();
    config.setPoolName("database");
    config.setJdbcUrl(database.url());
    config.setUsername(database.user());
    config.setPassword(database.password());
    config.setMaximumPoolSize(database.connections());
    config.setInitializationFailTimeout(10_000);
    config.setConnectionTimeout(database.timeout().toMillis());
    config.setValidationTimeout(database.timeout().toMillis());
    // These two cover the handshake. The driver takes them in whole seconds.
    String seconds = Long.toString(database.timeout().plusMillis(999).toSeconds());
    config.addDataSourceProperty("connectTimeout", seconds);
    config.addDataSourceProperty("socketTimeout", seconds);
    return config;
  }

  @Override
  public Draft draft(Task task) throws SQLException {
    Connection connection = connect();
    try {
      connection.setAutoCommit(false);
      pend(connection, List.of(task), claims.accepted);
    } catch (SQLException | RuntimeException e) {
      release(connection);
      throw e;
    }
    return new Draft() {
      @Override
      public void commit() throws SQLException {
        connection.commit();
      }

      @Override
      public void close() {
        release(connection);
      }
    };
  }

  @Override
  public void finish(Task task, Outcome outcome) throws SQLException {
    try (Connection connection = connect();
        PreparedStatement finish = connection.prepareStatement(finishStatement())) {
      finish.setString(1, task.id());
      finish.setString(2, task.kind().label());
      finish.setString(3, outcome.name().toLowerCase(Locale.ROOT));
      finish.executeUpdate();
    }
  }

  /** The SQL that takes a task's id, kind and final state. */
  protected String finishStatement() {
    return FINISH;
  }

  @Override
  public void handBack(Collection<Task> tasks) throws SQLException {
    try (Connection connection = connect()) {
      pend(connection, tasks, NOBODY);
    }
  }

  @Override
  public List<Task> claim(Kind kind, Collection<String> except, int limit) throws SQLException {
    try (Connection connection = connect();
        PreparedStatement claim = connection.prepareStatement(claims.claimStatement())) {
      claim.setString(1, kind.label());
      claim.setArray(2, array(connection, except.stream()));
      claim.setInt(3, limit);
      List<Task> tasks = new ArrayList<>();
      try (ResultSet rows = claim.executeQuery()) {
        while (rows.next()) {
          tasks.add(new Task(rows.getString(1), kind, rows.getString(2), rows.getString(3)));
        }
      }
      return tasks;
    }
  }

  @Override
  public boolean isClosed() {
    return pool.isClosed();
  }

  @Override
  public void close() {
    pool.close();
  }

  /** Borrows a connection. An interrupt cannot end a socket read, so the timeout has to. */
  public Connection connect() throws SQLException {
    Connection connection = pool.getConnection();
    try {
      connection.setNetworkTimeout(Runnable::run, timeoutMillis);
      return connection;
    } catch (SQLException e) {
      release(connection);
      throw e;
    }
  }

  private static void pend(Connection connection, Collection<Task> tasks, String process)
      throws SQLException {
    try (PreparedStatement insert = connection.prepareStatement(PEND)) {
      insert.setString(1, process);
      insert.setArray(2, array(connection, tasks.stream().map(Task::id)));
      insert.setArray(3, array(connection, tasks.stream().map(task -> task.kind().label())));
      insert.setArray(4, array(connection, tasks.stream().map(Task::requestId)));
      insert.setArray(5, array(connection, tasks.stream().map(Task::image)));
      insert.executeUpdate();
    }
  }

  private static Array array(Connection connection, Stream<String> values) throws SQLException {
    return connection.createArrayOf("text", values.toArray(String[]::new));
  }

  /** The pool rolls back what is uncommitted, and so does the server if the connection is dead. */
  private static void release(Connection connection) {
    try {
      connection.close();
    } catch (SQLException e) {
      LOG.warn("Dropped a broken connection: {}", e.toString());
    }
  }
}
