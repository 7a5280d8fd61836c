package dev.lastcall.engine.dependency.sql;

import dev.lastcall.engine.outcome.Match;
import dev.lastcall.engine.outcome.Reading;
import dev.lastcall.engine.outcome.Source;
import dev.lastcall.history.Sight;
import dev.lastcall.scenario.SetupException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Outcomes from a query on any JDBC database, read past any fault. */
final class SqlSource implements Source {
  private static final int ROWS_PER_FETCH = 10_000;

  private final String query;
  private final String database;
  private final DatabaseProduct product;
  private final Supplier<Connection> connect;
  private @Nullable Connection connection;

  /** It connects at its first reading. The connection stays the dependency's to close. */
  SqlSource(String query, String database, DatabaseProduct product, Supplier<Connection> connect) {
    this.query = query;
    this.database = database;
    this.product = product;
    this.connect = connect;
  }

  @Override
  public Sight sight() {
    return new Sight(Sight.Kind.SQL, false, true, false, 0, database);
  }

  @Override
  public boolean read(Reading reading, Consumer<Match> sink) {
    connection = connection == null ? connect.get() : connection;
    try {
      // A transaction lets the driver stream, and keeps a careless query from changing the
      // evidence.
      connection.setAutoCommit(false);
      connection.setReadOnly(true);
      try (Statement statement = connection.createStatement()) {
        statement.setFetchSize(ROWS_PER_FETCH);
        hand(statement.executeQuery(query), sink);
      } finally {
        connection.rollback();
      }
      return true;
    } catch (SQLException e) {
      throw new SetupException(
          String.valueOf(e.getSQLState()).matches("(08|57|70).*")
                  || e instanceof SQLTimeoutException
              ? "The database stopped answering while outcomes were read: " + e.getMessage()
              : "outcomes.sql failed: "
                  + e.getMessage()
                  + ("3D000".equals(e.getSQLState())
                      ? "\nName the table's database in the query, as in shop.orders."
                      : "\nCorrect the query, or see that its tables are made before the load."),
          e);
    }
  }

  private void hand(ResultSet rows, Consumer<Match> sink) throws SQLException {
    int columns = rows.getMetaData().getColumnCount();
    if (columns < 1 || columns > 2) {
      throw new SetupException(
          "outcomes.sql returns "
              + columns
              + " columns. Select the task's id and, optionally, its state.");
    }
    while (rows.next()) {
      List<String> ids = product.texts(rows, 1).stream().map(String::strip).toList();
      // A NULL in a state column is a task that has not got anywhere yet, not a completed one.
      String state =
          columns == 1 ? null : product.texts(rows, 2).stream().findFirst().orElse("null").strip();
      if (!ids.isEmpty()) {
        sink.accept(new Match(ids, state, System.nanoTime(), null));
      }
    }
  }

  @Override
  public String advice() {
    return "outcomes.sql must select the task's id as its first column.";
  }
}
