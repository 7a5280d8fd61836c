package dev.lastcall.mysql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.lastcall.engine.dependency.sql.DatabaseLogin;
import dev.lastcall.engine.dependency.sql.DatabaseProduct;
import dev.lastcall.engine.dependency.sql.RunningDatabase;
import dev.lastcall.engine.dependency.sql.SqlDialect;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.IntStream;

/** MySQL, through MariaDB's driver. */
public sealed class MysqlProduct implements DatabaseProduct permits MariadbProduct {
  private static final int QUERY_SECONDS = 25;
  private static final int UUID_BYTES = 16;

  @Override
  public String name() {
    return "mysql";
  }

  @Override
  public SqlDialect dialect() {
    return new MysqlDialect(List.of("mysql"));
  }

  /** MariaDB's driver takes this URL too. Each driver passes over the other's option. */
  Map<String, String> placeholders(DatabaseLogin login) {
    String options = "&useSSL=false&allowPublicKeyRetrieval=true&permitMysqlScheme=true";
    return RunningDatabase.placeholders(login, "mysql", "mysql", options);
  }

  @Override
  public Connection connect(DatabaseLogin login, Use use) throws SQLException {
    var settings = new Properties();
    settings.putAll(
        Map.of(
            "user",
            login.user(),
            "password",
            login.password(),
            "database",
            login.database(),
            "connectTimeout",
            "10000",
            "socketTimeout",
            Long.toString(use.limit().toMillis()),
            "allowPublicKeyRetrieval",
            "true",
            // Or a script or a server could ask for any file of this machine.
            "allowLocalInfile",
            "false",
            "allowMultiQueries",
            Boolean.toString(use == Use.SCRIPT),
            "forceConnectionTimeZoneToSession",
            "false",
            "tinyInt1isBit",
            "false"));
    String url = "jdbc:mariadb://" + login.server().authority() + "/";
    Connection connection = requireNonNull(new org.mariadb.jdbc.Driver().connect(url, settings));
    try (Statement statement = connection.createStatement()) {
      // The driver changes the mode, and hangs up if it hears of a dump's character sets.
      statement.execute("set sql_mode = @@global.sql_mode, session_track_system_variables = ''");
      if (use == Use.READ) {
        // The server's default may read what is not committed, or lock what it reads.
        statement.execute("set session transaction isolation level read committed, read only");
        String limit =
            isMariadb(connection)
                ? "max_statement_time = " + QUERY_SECONDS
                : "max_execution_time = " + QUERY_SECONDS * 1000;
        statement.execute("set " + limit + ", lock_wait_timeout = " + QUERY_SECONDS);
      }
      return connection;
    } catch (SQLException e) {
      connection.close();
      throw e;
    }
  }

  @Override
  public String sessionAges(Connection watch, String database) throws SQLException {
    return SessionAges.query(watch);
  }

  @Override
  public String escape(String text) {
    return MysqlDialect.escape(text);
  }

  /** A bit is 0 or 1, as a BOOLEAN is. Sixteen bytes are a UUID. */
  @Override
  public List<String> texts(ResultSet row, int column) throws SQLException {
    ResultSetMetaData columns = row.getMetaData();
    if (row.getObject(column) == null) {
      return List.of();
    }
    if (columns.getColumnTypeName(column).equals("BIT")) {
      return List.of(Long.toUnsignedString(row.getLong(column)));
    }
    int type = columns.getColumnType(column);
    if (type != Types.BINARY && type != Types.VARBINARY && type != Types.LONGVARBINARY) {
      return List.of(row.getString(column));
    }
    byte[] bytes = row.getBytes(column);
    // BINARY pads with zeros, so that a UUID may stand in a wider column.
    String text = new String(bytes, UTF_8).replaceFirst("\0+\\z", "");
    if (bytes.length < UUID_BYTES
        || IntStream.range(UUID_BYTES, bytes.length).anyMatch(i -> bytes[i] != 0)) {
      return List.of(text);
    }
    String hex = HexFormat.of().formatHex(bytes, 0, UUID_BYTES);
    // UUID_TO_BIN(id, 1) moves the first and third groups.
    String swapped = hex.replaceFirst("(.{4})(.{4})(.{8})", "$3$2$1");
    return text.matches("\\p{Print}+")
        ? List.of(text, uuid(hex), uuid(swapped))
        : List.of(uuid(hex), uuid(swapped), text);
  }

  static boolean isMariadb(Connection connection) throws SQLException {
    return connection.getMetaData().getDatabaseProductName().equals("MariaDB");
  }

  private static String uuid(String hex) {
    return hex.replaceFirst("(.{8})(.{4})(.{4})(.{4})", "$1-$2-$3-$4-");
  }
}
