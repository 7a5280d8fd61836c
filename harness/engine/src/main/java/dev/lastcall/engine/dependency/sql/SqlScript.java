package dev.lastcall.engine.dependency.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.lastcall.engine.dependency.InputFiles;
import dev.lastcall.engine.dependency.sql.ChangeSet.Otherwise;
import dev.lastcall.engine.dependency.sql.ChangeSet.Precondition;
import dev.lastcall.scenario.Credentials;
import dev.lastcall.scenario.Dependency;
import dev.lastcall.scenario.SetupException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A SQL file, run as its product's client would run it, or as Liquibase would. */
public final class SqlScript {
  private static final String NOT_TEXT =
      "not UTF-8 text. Save it as UTF-8, and a dump as plain SQL.";

  private final Path file;
  private final SqlDialect dialect;
  private final List<ChangeSet> changeSets;

  private SqlScript(Path file, SqlDialect dialect, Map<String, String> properties) {
    this.file = file;
    this.dialect = dialect;
    String text = text();
    Changelogs.refuse(file, text);
    changeSets =
        LiquibaseSql.fits(text)
            ? LiquibaseSql.read(file, text, dialect, properties)
            : List.of(ChangeSet.plain(dialect.split(file, text)));
    // A dialect may decode bytes that are no text, but must not leave them in a statement.
    for (ChangeSet changeSet : changeSets) {
      for (Piece piece : changeSet.pieces()) {
        if (!UTF_8.newEncoder().canEncode(piece.sql())) {
          throw InputFiles.problem(file, piece.line(), NOT_TEXT);
        }
      }
    }
  }

  /**
   * The scripts of these files and migration folders, in the order in which they run. It needs no
   * server, and refuses a bad file.
   *
   * @param database one that {@link Dependency#takesSql}
   */
  public static List<SqlScript> readAll(List<Path> paths, Dependency database) {
    SqlDialect dialect = DatabaseProduct.named(requireNonNull(database.sqlProduct())).dialect();
    Map<String, String> properties = new HashMap<>();
    return paths.stream()
        .flatMap(
            path ->
                Files.isDirectory(path)
                    ? Migrations.inOrder(path, dialect.platforms()).stream()
                    : Stream.of(path))
        .map(file -> new SqlScript(file, dialect, properties))
        .toList();
  }

  private String text() {
    String advice = file + ": " + NOT_TEXT;
    try {
      String text = dialect.decode(InputFiles.read(file));
      if (text.indexOf('\0') >= 0) {
        throw new SetupException(advice);
      }
      return text.replaceFirst("^\uFEFF", "").replaceAll("\r\n?", "\n");
    } catch (CharacterCodingException e) {
      throw new SetupException(advice, e);
    }
  }

  /** A statement that fails is a {@link SetupException} with its file and line. */
  public void run(Connection connection) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.setEscapeProcessing(false);
      for (ChangeSet changeSet : changeSets) {
        if (changeSet.preconditions().stream().allMatch(one -> allows(one, statement))) {
          run(changeSet, statement);
        }
      }
      if (dialect.endsInTransaction(statement)) {
        throw new SetupException(file + ": ends inside a transaction. Add COMMIT.");
      }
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
        dialect.execute(piece, statement);
      } catch (SQLException e) {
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

  private SetupException failure(Piece piece, SQLException cause) {
    SqlDialect.Complaint complaint = dialect.complaint(piece, cause);
    long line = piece.line() + complaint.linesIn();
    return new SetupException(
        file + ":" + line + ": " + Credentials.starred(complaint.message()), cause);
  }
}
