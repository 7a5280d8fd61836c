package dev.lastcall.engine.dependency.postgres;

import dev.lastcall.engine.dependency.InputFiles;
import dev.lastcall.engine.dependency.sql.Piece;
import dev.lastcall.engine.dependency.sql.SqlDialect;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Path;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.postgresql.core.BaseConnection;
import org.postgresql.core.TransactionState;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/** Runs scripts as psql would. */
final class PostgresDialect implements SqlDialect {
  /** What pg_dump and psql users write that has no bearing on the database. */
  private static final Pattern NEEDLESS =
      Pattern.compile(
          "\\\\(restrict|unrestrict|echo|timing|set\\s+ON_ERROR_STOP)\\b.*"
              + "|SET transaction_timeout = 0");

  private static final Pattern NAMES_ROLES =
      Pattern.compile("(?is)(grant|revoke|alter default privileges|alter\\s.*\\sowner to)\\s.*");
  private static final Pattern MISSING_ROLE = Pattern.compile("role \"(.+)\" does not exist");
  private static final String IN_TRANSACTION = "25001";

  @Override
  public List<String> platforms() {
    return List.of("postgresql", "postgres");
  }

  @Override
  public List<Piece> split(Path file, String text) {
    List<Piece> pieces = new ArrayList<>(PsqlSplitter.split(text));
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
    return pieces;
  }

  /** The splitter knows where PostgreSQL's statements end, so it needs only the usual delimiter. */
  @Override
  public List<Piece> splitChangeSet(List<String> parts, boolean atSemicolons) {
    return PsqlSplitter.split(String.join(";", parts));
  }

  @Override
  public String tableExists(String schema, String table) {
    String name = schema.isEmpty() ? table : schema + "." + table;
    return "select (to_regclass('" + name.replace("'", "''") + "') is not null)::text";
  }

  @Override
  public void execute(Piece piece, Statement statement) throws SQLException {
    BaseConnection postgres = statement.getConnection().unwrap(BaseConnection.class);
    if (piece.rows() != null) {
      try {
        postgres.getCopyAPI().copyIn(piece.sql(), new StringReader(piece.rows()));
      } catch (IOException e) {
        throw new SQLException(e.getMessage(), e);
      }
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
      execute(piece, statement);
    }
  }

  @Override
  public boolean endsInTransaction(Statement statement) throws SQLException {
    try {
      // A dump empties search_path, which the next file must not inherit.
      statement.execute("discard all");
      return false;
    } catch (SQLException e) {
      if (IN_TRANSACTION.equals(e.getSQLState())) {
        return true;
      }
      throw e;
    }
  }

  @Override
  public Complaint complaint(Piece piece, SQLException failure) {
    ServerErrorMessage error =
        failure instanceof PSQLException e ? e.getServerErrorMessage() : null;
    if (error == null) {
      return new Complaint(String.valueOf(failure.getMessage()), 0);
    }
    long linesIn =
        piece.sql().codePoints().limit(error.getPosition()).filter(c -> c == '\n').count();
    String message =
        Stream.of(error.getMessage(), error.getDetail(), error.getHint(), error.getWhere())
            .filter(Objects::nonNull)
            .collect(Collectors.joining("\n  "));
    return new Complaint(message, linesIn);
  }
}
