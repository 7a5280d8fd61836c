package dev.lastcall.engine.outcome;

import dev.lastcall.history.Sight;
import dev.lastcall.scenario.Outcomes;
import dev.lastcall.scenario.Placeholders;
import dev.lastcall.scenario.SetupException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Outcomes from a query on any JDBC database, read past any fault. */
public final class SqlSource implements Source {
  private static final int ROWS_PER_FETCH = 10_000;

  private final String query;
  private final String database;
  private final Supplier<Connection> connect;
  private @Nullable Connection connection;

  /** It connects at its first reading. The connection stays the dependency's to close. */
  public SqlSource(
      Outcomes.Sql sql,
      UnaryOperator<String> values,
      String database,
      Supplier<Connection> connect) {
    this.database = database;
    query = Placeholders.fill(sql.query(), name -> values.apply(name).replace("'", "''"));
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
        hand(statement.executeQuery(query), row -> sink.accept(Match.of(row)));
      } finally {
        connection.rollback();
      }
      return true;
    } catch (SQLException e) {
      String state = String.valueOf(e.getSQLState());
      throw new SetupException(
          state.startsWith("08") || state.startsWith("57")
              ? "The database stopped answering while outcomes were read: " + e.getMessage()
              : "outcomes.sql failed: "
                  + e.getMessage()
                  + "\nCorrect the query, or create its tables with the database's init.",
          e);
    }
  }

  private static void hand(ResultSet rows, Consumer<Outcomes.Row> sink) throws SQLException {
    int columns = rows.getMetaData().getColumnCount();
    if (columns < 1 || columns > 2) {
      throw new SetupException(
          "outcomes.sql returns "
              + columns
              + " columns. Select the task's id and, optionally, its state.");
    }
    while (rows.next()) {
      String id = rows.getString(1);
      // A NULL in a state column is a task that has not got anywhere yet, not a completed one.
      String state = columns == 1 ? null : String.valueOf(rows.getString(2)).strip();
      if (id != null) {
        sink.accept(new Outcomes.Row(id.strip(), state));
      }
    }
  }

  @Override
  public String advice() {
    return "outcomes.sql must select the task's id as its first column.";
  }
}
