package dev.lastcall.engine.dependency.sql;

import dev.lastcall.engine.dependency.RunningDependency;
import dev.lastcall.engine.dependency.sql.DatabaseProduct.Use;
import dev.lastcall.engine.fault.Injection;
import dev.lastcall.engine.fault.Witness;
import dev.lastcall.engine.http.RequestTemplate;
import dev.lastcall.engine.outcome.DependencyObserver;
import dev.lastcall.engine.outcome.Source;
import dev.lastcall.engine.outcome.Sources;
import dev.lastcall.engine.proxy.ServerLost;
import dev.lastcall.scenario.Outcomes;
import dev.lastcall.scenario.Placeholders;
import dev.lastcall.scenario.SetupException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A database of any product, on a server that Lastcall or someone else has started. */
public class RunningDatabase implements RunningDependency {
  private final String name;
  private final DatabaseProduct product;
  private final DatabaseLogin login;
  private final Queue<Connection> connections = new ConcurrentLinkedQueue<>();
  private final Connection watch;

  /**
   * Connects to a server that is ready, and changes nothing in it.
   *
   * @param name the dependency's name in the scenario
   * @param login as the harness reaches it, past any fault
   */
  public RunningDatabase(String name, DatabaseProduct product, DatabaseLogin login) {
    this(name, product, login, null);
  }

  /** For a server that is watched through a connection which outlives the run. */
  protected RunningDatabase(
      String name, DatabaseProduct product, DatabaseLogin login, @Nullable Connection kept) {
    this.name = name;
    this.product = product;
    this.login = login;
    watch = kept != null ? kept : connect(Use.WATCH);
  }

  /** The values of a database's placeholders, besides its host and port. */
  public static Map<String, String> placeholders(
      DatabaseLogin login, String scheme, String jdbcScheme, String jdbcOptions) {
    String password = RequestTemplate.inUrl(login.password());
    String place = login.server().authority() + "/" + RequestTemplate.inUrl(login.database());
    String options = "?user=" + login.user() + "&password=" + password + jdbcOptions;
    return Map.of(
        "url", scheme + "://" + login.user() + ":" + password + "@" + place,
        "jdbc-url", "jdbc:" + jdbcScheme + "://" + place + options,
        "database", login.database(),
        "user", login.user(),
        "password", login.password());
  }

  /** A new connection to the run's database, past any fault. It ends with the run. */
  public final Connection connect(Use use) {
    try {
      Connection connection = product.connect(login, use);
      connections.add(connection);
      return connection;
    } catch (SQLException e) {
      // A wrong user or password, or a database that is not there or not theirs.
      if (String.valueOf(e.getSQLState()).matches("(28|3D|42).*")) {
        String title = RunningDependency.title(name);
        throw new SetupException(title + " refuses the harness: " + e.getMessage(), e);
      }
      throw lost(e);
    }
  }

  @Override
  public void run(List<SqlScript> scripts) {
    for (SqlScript script : scripts) {
      try (Connection connection = connect(Use.SCRIPT)) {
        script.run(connection);
      } catch (SQLException e) {
        throw lost(e);
      }
    }
  }

  @Override
  public DependencyObserver observer(Sources run) {
    // A query that names no database is for the only one.
    return (wanted, workloads) ->
        wanted instanceof Outcomes.Sql sql
                && (sql.database() == null || sql.database().equals(name))
            ? Optional.of(outcomes(sql.query(), run.values()))
            : Optional.empty();
  }

  /** The rows of a query, whose placeholders have these values. */
  public final Source outcomes(String query, UnaryOperator<String> values) {
    String filled = Placeholders.fill(query, each -> product.escape(values.apply(each)));
    return new SqlSource(filled, name, product, () -> connect(Use.READ));
  }

  @Override
  public Witness witness(List<Injection> slowing) {
    try {
      String ages = product.sessionAges(watch, login.database());
      return new StatementWitness(RunningDependency.title(name), watch, ages, slowing);
    } catch (SQLException e) {
      throw lost(e);
    }
  }

  @Override
  public void requireAlive() {
    try (Statement statement = watch.createStatement()) {
      statement.execute("select 1");
    } catch (SQLException e) {
      throw lost(e);
    }
  }

  @Override
  public void close() {
    for (Connection connection : connections) {
      try {
        connection.close();
      } catch (SQLException e) {
        // The server has gone, and the connection with it.
      }
    }
  }

  private ServerLost lost(SQLException cause) {
    return new ServerLost(RunningDependency.title(name), cause);
  }
}
