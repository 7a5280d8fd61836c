package dev.lastcall.mysql;

import dev.lastcall.engine.dependency.DependencyStart;
import dev.lastcall.engine.dependency.RunningDependency;
import dev.lastcall.engine.dependency.sql.DatabaseDependency;
import dev.lastcall.engine.dependency.sql.DatabaseLogin;
import dev.lastcall.engine.dependency.sql.DatabaseProduct;
import dev.lastcall.engine.dependency.sql.RunningDatabase;
import dev.lastcall.engine.dependency.sql.SqlScript;
import dev.lastcall.engine.runtime.Lease;
import dev.lastcall.engine.runtime.ServerSpec;
import dev.lastcall.scenario.SetupException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Makes a run's database and user on a clean server. */
final class FreshDatabase {
  /** The name of the user, and of the database unless a script switches to another. */
  static final String NAME = "lastcall";

  private static final Set<String> SYSTEM_DATABASES =
      Set.of("mysql", "sys", "information_schema", "performance_schema");

  static Function<DependencyStart, RunningDependency> plan(
      DatabaseDependency dependency,
      MysqlProduct product,
      Function<@Nullable String, ServerSpec> spec) {
    List<SqlScript> scripts = SqlScript.readAll(dependency.init(), dependency);
    return start -> {
      Lease server = start.lease(spec, dependency.image());
      try {
        DatabaseLogin login = run(scripts, product, create(server));
        start.announce(server.address().inside(), at -> product.placeholders(login.at(at)));
        return new RunningDatabase(start.name(), product, login);
      } catch (SQLException e) {
        String title = RunningDependency.title(start.name());
        throw new SetupException(title + " could not be prepared: " + e.getMessage(), e);
      }
    };
  }

  private static DatabaseLogin create(Lease server) throws SQLException {
    try (Connection admin = ServerBaseline.admin(server);
        Statement statement = admin.createStatement()) {
      statement.execute("create database if not exists " + NAME);
      ServerBaseline.createSuperuser(statement, NAME, server.password());
    }
    return new DatabaseLogin(server.address().outside(), NAME, NAME, server.password());
  }

  /** Many scripts make a database of their own and USE it. The run's is where they end up. */
  private static DatabaseLogin run(
      List<SqlScript> scripts, MysqlProduct product, DatabaseLogin first) throws SQLException {
    DatabaseLogin login = first;
    for (SqlScript script : scripts) {
      try (Connection connection = product.connect(login, DatabaseProduct.Use.SCRIPT);
          Statement statement = connection.createStatement()) {
        script.run(connection);
        ResultSet row = statement.executeQuery("select database()");
        String current = row.next() ? row.getString(1) : null;
        login = current == null || SYSTEM_DATABASES.contains(current) ? login : login.in(current);
      }
    }
    return login;
  }
}
