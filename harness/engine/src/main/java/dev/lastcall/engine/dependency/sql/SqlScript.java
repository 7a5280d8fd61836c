package dev.lastcall.engine.dependency.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lastcall.engine.dependency.InputFiles;
import dev.lastcall.engine.dependency.postgres.ChangeSet.Otherwise;
import dev.lastcall.engine.dependency.postgres.ChangeSet.Precondition;
import dev.lastcall.engine.dependency.postgres.SqlSplitter.Piece;
import dev.lastcall.scenario.SetupException;
import java.io.IOException;
import java.io.StringReader;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.postgresql.core.BaseConnection;
import org.postgresql.core.TransactionState;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/** A SQL file, run as psql would run it, or as Liquibase would if it is in that format. */
record SqlScript(Path file, List<ChangeSet> changeSets) {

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
    Map<String, String> properties = new HashMap<>();
    return init.stream()
        .flatMap(
            path -> Files.isDirectory(path) ? Migrations.inOrder(path).stream() : Stream.of(path))
        .map(file -> read(file, properties))
        .toList();
  }

  private static SqlScript read(Path file, Map<String, String> properties) {
    String text = text(file);
    Changelogs.refuse(file, text);
    if (LiquibaseSql.fits(text)) {
      return new SqlScript(file, LiquibaseSql.read(file, text, properties));
    }
    List<Piece> pieces = new ArrayList<>(SqlSplitter.split(text));
    pieces.removeIf(piece -> NEEDLESS.matcher(piece.sql()).matches());
    for (Piece piece : pieces) {
      if (piece.sql().startsWith("\\")) {
        throw InputFiles.problem(
            file,
            piece.line(),
            piece.sql()
                + " is a psql command, not SQL. Scripts run in the database that Lastcall made:"
                + " list each file in `init`, and dump without --create.");
      }
    }
    return new SqlScript(file, List.of(ChangeSet.plain(pieces)));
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
      for (ChangeSet changeSet : changeSets) {
        if (changeSet.preconditions().stream().allMatch(one -> allows(one, statement))) {
          run(changeSet, statement);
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

  private boolean allows(Precondition condition, Statement statement) {
    try (ResultSet rows = statement.executeQuery(condition.query().sql())) {
      String found = rows.next() ? rows.getString(1) : "no row";
      if (condition.expected().equals(found)) {
        return true;
      }
      if (condition.onFail() == Otherwise.HALT) {
        String problem = "the precondition gives " + found + ", not " + condition.expected();
        throw InputFiles.problem(file, condition.query().line(), problem);
      }
      return condition.onFail() == Otherwise.RUN;
    } catch (SQLException e) {
      if (condition.onError() == Otherwise.HALT) {
        throw failure(condition.query(), e);
      }
      return condition.onError() == Otherwise.RUN;
    }
  }

  private void run(ChangeSet changeSet, Statement statement) throws SQLException {
    if (changeSet.inTransaction()) {
      statement.execute("begin");
    }
    for (Piece piece : changeSet.pieces()) {
      try {
        run(piece, statement);
      } catch (SQLException | IOException e) {
        if (!changeSet.mayFail()) {
          throw failure(piece, e);
        }
        statement.execute("rollback");
        return;
      }
    }
    if (changeSet.inTransaction()) {
      statement.execute("commit");
    }
  }

  private static void run(Piece piece, Statement statement) throws SQLException, IOException {
    BaseConnection postgres = statement.getConnection().unwrap(BaseConnection.class);
    if (piece.rows() != null) {
      postgres.getCopyAPI().copyIn(piece.sql(), new StringReader(piece.rows()));
      return;
    }
    boolean namesRoles = NAMES_ROLES.matcher(piece.sql()).matches();
    boolean guarded = namesRoles && postgres.getTransactionState() == TransactionState.OPEN;
    if (guarded) {
      statement.execute("savepoint before_roles");
    }
    try {
      statement.execute(piece.sql());
    } catch (SQLException e) {
      // A dump names its owners and grantees, but never creates them.
      Matcher role = MISSING_ROLE.matcher(String.valueOf(e.getMessage()));
      if (!namesRoles || !role.find()) {
        throw e;
      }
      if (guarded) {
        statement.execute("rollback to before_roles");
      }
      statement.execute("create role " + postgres.escapeIdentifier(role.group(1)));
      run(piece, statement);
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
