package dev.lastcall.mysql;

import dev.lastcall.engine.dependency.InputFiles;
import dev.lastcall.engine.dependency.sql.Piece;
import dev.lastcall.engine.dependency.sql.SqlDialect;
import java.nio.file.Path;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Runs scripts as the mysql client would. */
record MysqlDialect(List<String> platforms) implements SqlDialect {
  /** What mysqldump writes about replication, which has no bearing on the database. */
  private static final Pattern NEEDLESS =
      Pattern.compile(
          "(?i)(set\\s+(@@global\\.gtid_purged|global\\s+gtid_slave_pos)|change\\s+(master|replication\\s+source))\\b");

  private static final Pattern CLIENT_COMMAND =
      Pattern.compile("(?i)(\\\\|(source|connect|system|tee|pager|prompt)\\s).*");

  private static final String NAME = "(?:`[^`]*`|'[^']*'|\"[^\"]*\"|[\\w.%$-]+(?:\\(\\))?)";

  /**
   * A dump names the accounts that own its triggers, views and routines, but never creates them.
   */
  private static final Pattern DEFINER =
      Pattern.compile(
          "(?i)\\A((?:\\s|/\\*M?!\\d*|\\*/|create|alter|or|replace|algorithm\\h*=\\h*\\w+)++)"
              + "definer\\h*=\\h*"
              + NAME
              + "(?:@"
              + NAME
              + ")?");

  private static final Pattern AT_LINE = Pattern.compile(" at line (\\d{1,9})\\z");
  private static final String IN_TRANSACTION = "25001";

  static String escape(String text) {
    return text.replace("\\", "\\\\").replace("'", "''");
  }

  @Override
  public String decode(byte[] file) {
    return RawBytes.decode(file);
  }

  @Override
  public List<Piece> split(Path file, String text) {
    List<Piece> pieces = new ArrayList<>();
    for (Piece piece : MysqlSplitter.split(text, 1, true)) {
      Matcher command = CLIENT_COMMAND.matcher(piece.sql());
      if (command.lookingAt()) {
        throw InputFiles.problem(
            file,
            piece.line(),
            command.group()
                + " is a command of the mysql client, not SQL. List each file in `init`.");
      }

      if (!NEEDLESS.matcher(piece.sql()).lookingAt()) {
        pieces.add(piece);
      }
    }
    return pieces;
  }

  @Override
  public List<Piece> splitChangeSet(List<String> parts, boolean atSemicolons) {
    List<Piece> pieces = new ArrayList<>();
    int line = 1;
    for (String part : parts) {
      pieces.addAll(MysqlSplitter.split(part, line, atSemicolons));
      line += MysqlSplitter.lineEnds(part).length();
    }
    return pieces;
  }

  @Override
  public String tableExists(String schema, String table) {
    return "select if(count(*) > 0, 'true', 'false') from information_schema.tables where"
        + " table_schema = "
        + (schema.isEmpty() ? "database()" : "'" + escape(schema) + "'")
        + " and table_name = '"
        + escape(table)
        + "'";
  }

  @Override
  public void execute(Piece piece, Statement statement) throws SQLException {

    statement.execute(DEFINER.matcher(piece.sql()).replaceFirst("$1"));
  }

  @Override
  public boolean endsInTransaction(Statement statement) throws SQLException {
    try {
      statement.execute("set transaction read write");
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
    String message = String.valueOf(failure.getMessage()).replaceFirst("^\\(conn=\\d+\\) ", "");
    Matcher line = AT_LINE.matcher(message);
    return line.find()
        ? new Complaint(message.substring(0, line.start()), Long.parseLong(line.group(1)) - 1)
        : new Complaint(message, 0);
  }
}
