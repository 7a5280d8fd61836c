package dev.lastcall.engine.dependency;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lastcall.engine.dependency.SqlSplitter.Piece;
import dev.lastcall.scenario.SetupException;
import java.io.IOException;
import java.io.StringReader;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.postgresql.PGConnection;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/** A SQL file, written by hand or by pg_dump, run as psql would run it. */
record SqlScript(Path file, List<Piece> pieces) {

  /** What pg_dump and psql users write that has no bearing on the database. */
  private static final Pattern NEEDLESS =
      Pattern.compile(
          "\\\\(restrict|unrestrict|echo|timing|set\\s+ON_ERROR_STOP)\\b.*"
              + "|SET transaction_timeout = 0");

  private static final Pattern NAMES_ROLES =
      Pattern.compile("(?is)(grant|revoke|alter default privileges|alter\\s.*\\sowner to)\\s.*");
  private static final Pattern MISSING_ROLE = Pattern.compile("role \"(.+)\" does not exist");
  private static final String IN_TRANSACTION = "25001";

  /** The scripts of these files and migration folders, in the order in which they run. */
  static List<SqlScript> readAll(List<Path> init) {
    return init.stream()
        .flatMap(
            path -> Files.isDirectory(path) ? Migrations.inOrder(path).stream() : Stream.of(path))
        .map(SqlScript::read)
        .toList();
  }

  private static SqlScript read(Path file) {
    List<Piece> pieces = new ArrayList<>(SqlSplitter.split(text(file)));
    pieces.removeIf(piece -> NEEDLESS.matcher(piece.sql()).matches());
    for (Piece piece : pieces) {
      if (piece.sql().startsWith("\\")) {
        throw new SetupException(
            file
                + ":"
                + piece.line()
                + ": "
                + piece.sql()
                + " is a psql command, not SQL. Scripts run in the database that Lastcall made:"
                + " list each file in `init`, and dump without --create.");
      }
    }
    return new SqlScript(file, pieces);
  }

  private static String text(Path file) {
    String advice =
        file + ": not UTF-8 text. Save it as UTF-8; for a dump, use pg_dump --format=plain.";
    try {
      String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(InputFiles.read(file))).toString();
      if (text.indexOf('\0') >= 0) {
        throw new SetupException(advice);
      }
      return text.replaceFirst("^\uFEFF", "").replaceAll("\r\n?", "\n");
    } catch (CharacterCodingException e) {
      throw new SetupException(advice, e);
    }
  }

  void run(Connection connection) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.setEscapeProcessing(false);
      for (Piece piece : pieces) {
        try {
          run(piece, statement, connection.unwrap(PGConnection.class));
        } catch (SQLException | IOException e) {
          throw failure(piece, e);
        }
      }
      // A dump empties search_path, which the next file must not inherit.
      statement.execute("discard all");
    } catch (SQLException e) {
      if (IN_TRANSACTION.equals(e.getSQLState())) {
        throw new SetupException(file + ": ends inside a transaction. Add COMMIT.", e);
      }
      throw e;
    }
  }

  private static void run(Piece piece, Statement statement, PGConnection postgres)
      throws SQLException, IOException {
    if (piece.rows() != null) {
      postgres.getCopyAPI().copyIn(piece.sql(), new StringReader(piece.rows()));
      return;
    }
    try {
      statement.execute(piece.sql());
    } catch (SQLException e) {
      // A dump names its owners and grantees, but never creates them.
      Matcher role = MISSING_ROLE.matcher(String.valueOf(e.getMessage()));
      if (!role.find() || !NAMES_ROLES.matcher(piece.sql()).matches()) {
        throw e;
      }
      try {
        statement.execute("create role " + postgres.escapeIdentifier(role.group(1)));
      } catch (SQLException inTransaction) {
        e.addSuppressed(inTransaction);
        throw e;
      }
      run(piece, statement, postgres);
    }
  }

  private SetupException failure(Piece piece, Exception cause) {
    ServerErrorMessage error = cause instanceof PSQLException e ? e.getServerErrorMessage() : null;
    if (error == null) {
      return new SetupException(file + ":" + piece.line() + ": " + cause.getMessage(), cause);
    }
    long linesIn =
        piece.sql().codePoints().limit(error.getPosition()).filter(c -> c == '\n').count();
    String message =
        Stream.of(error.getMessage(), error.getDetail(), error.getHint(), error.getWhere())
            .filter(Objects::nonNull)
            .collect(Collectors.joining("\n  "));
    return new SetupException(file + ":" + (piece.line() + linesIn) + ": " + message, cause);
  }
}
