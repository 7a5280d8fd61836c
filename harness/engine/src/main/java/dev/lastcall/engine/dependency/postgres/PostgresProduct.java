package dev.lastcall.engine.dependency.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.lastcall.engine.dependency.sql.DatabaseLogin;
import dev.lastcall.engine.dependency.sql.DatabaseProduct;
import dev.lastcall.engine.dependency.sql.SqlDialect;
import java.net.URLEncoder;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Properties;

/** PostgreSQL, through its own driver. */
public final class PostgresProduct implements DatabaseProduct {
  /** The application name of the harness's own connections. */
  private static final String HARNESS = "lastcall-harness";

  // A session from inside the server's container is its health check. On processes all are local.
  private static final String AGES =
      """
      select age, age, false from pg_stat_activity, lateral (select
        extract(epoch from clock_timestamp() - coalesce(state_change, backend_start))::float8) a(age)
      where datname = '%s' and backend_type = 'client backend' and application_name <> '%s'
        and client_addr is not null
        and (host(client_addr) not in ('127.0.0.1', '::1') or client_addr = inet_client_addr())
      """;

  @Override
  public String name() {
    return "postgres";
  }

  @Override
  public SqlDialect dialect() {
    return new PostgresDialect();
  }

  @Override
  public Connection connect(DatabaseLogin login, Use use) throws SQLException {
    var settings = new Properties();
    settings.setProperty("user", login.user());
    settings.setProperty("password", login.password());
    settings.setProperty("ApplicationName", HARNESS);
    settings.setProperty("sslmode", "disable");
    settings.setProperty("connectTimeout", "10");
    settings.setProperty("socketTimeout", Long.toString(use.limit().toSeconds()));
    // In simple mode the driver sends each statement as it is written.
    settings.setProperty("preferQueryMode", use == Use.SCRIPT ? "simple" : "extended");
    String place = login.server().authority() + "/" + URLEncoder.encode(login.database(), UTF_8);
    return requireNonNull(
        new org.postgresql.Driver().connect("jdbc:postgresql://" + place, settings));
  }

  @Override
  public String sessionAges(Connection watch, String database) {
    return AGES.formatted(escape(database), HARNESS);
  }
}
