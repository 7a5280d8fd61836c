package dev.lastcall.engine.dependency.sql;

import dev.lastcall.files.keys.KindModules;
import dev.lastcall.scenario.SetupException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.ServiceLoader;
import java.util.stream.Stream;

/** What the harness needs to use a product's running server. Each is listed as a service. */
public interface DatabaseProduct {
  /** What a connection is for. */
  enum Use {
    /** Health checks and the fault witness. */
    WATCH(10),
    /** The query for outcomes, which sees only what is committed and can change nothing. */
    READ(30),
    /** The user's scripts. */
    SCRIPT(300);

    private final int seconds;

    Use(int seconds) {
      this.seconds = seconds;
    }

    /** How long the server may stay silent. */
    public Duration limit() {
      return Duration.ofSeconds(seconds);
    }
  }

  /** The name of its dependency kind. */
  String name();

  SqlDialect dialect();

  Connection connect(DatabaseLogin login, Use use) throws SQLException;

  /**
   * A query with a row for each of the target's sessions: the least and the most seconds since it
   * began or ended a statement, and whether it may use TLS. Ages, because the server's clock may
   * not be ours.
   */
  String sessionAges(Connection watch, String database) throws SQLException;

  /** A text as it must stand between single quotes. */
  default String escape(String text) {
    return text.replace("'", "''");
  }

  /** The ways to read a column of the current row as text, likeliest first. None for NULL. */
  default List<String> texts(ResultSet row, int column) throws SQLException {
    return Stream.ofNullable(row.getString(column)).toList();
  }

  /** The product "postgres", "mysql" or "mariadb". Throws if its module is missing. */
  static DatabaseProduct named(String name) {
    return ServiceLoader.load(DatabaseProduct.class, DatabaseProduct.class.getClassLoader())
        .stream()
        .map(ServiceLoader.Provider::get)
        .filter(product -> product.name().equals(name))
        .findFirst()
        .orElseThrow(() -> new SetupException(KindModules.advice(name)));
  }
}
