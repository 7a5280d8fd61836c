package dev.lastcall.mysql;

import dev.lastcall.engine.dependency.sql.Piece;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Cuts a script into statements where the mysql client would, and leaves out their comments. As in
 * Flyway, the BEGIN and END of a stored program also hold it together with no DELIMITER.
 */
final class MysqlSplitter {
  private static final Pattern DELIMITER =
      Pattern.compile("(?i)(?:delimiter|\\\\d)\\h+(['\"`]?)(\\S+)\\1(?!\\S).*");

  /** The client takes this with no delimiter. */
  private static final Pattern USE = Pattern.compile("(?im)use\\h+(`[^`]+`|\\w+)(?=\\h*$)");

  /**
   * The server runs what is in a comment that starts so, except for MariaDB's note to its client.
   */
  private static final Pattern EXECUTED = Pattern.compile("/\\*(M?!(?!999999\\\\-)|\\+)");

  private static final Pattern PROGRAM =
      Pattern.compile(
          "(?i)(create|alter)\\s+(or\\s+replace\\s+)?(definer\\s*=\\s*\\S+\\s+)?(aggregate\\s+)?"
              + "(procedure|function|trigger|event)\\b|begin\\s+not\\s+atomic\\b");
  private static final Pattern BLOCK_WORD =
      Pattern.compile(
          "(?i)(?<![\\w.@$])(?:(begin|case)|(end\\s+(?:if|loop|while|repeat|for))|end(?:\\s+case)?)(?![\\w$])");
  private static final Pattern WRITES_ROWS = Pattern.compile("(?i)(insert|replace)\\b");

  private final String text;
  private String delimiter;
  private int at;

  private MysqlSplitter(String text, String delimiter) {
    this.text = text;
    this.delimiter = delimiter;
  }

  /** An unclosed quote or comment runs to the end, for the server to report. */
  static List<Piece> split(String text, int firstLine, boolean atSemicolons) {
    // No script holds a NUL.
    var splitter = new MysqlSplitter(text, atSemicolons ? ";" : "\0");
    List<Piece> pieces = new ArrayList<>();
    int line = firstLine;
    int counted = 0;
    while (splitter.findStart()) {
      line += lineEnds(text.substring(counted, splitter.at)).length();
      counted = splitter.at;
      pieces.add(new Piece(line, splitter.statement(), null));
    }
    return pieces;
  }

  static String lineEnds(String text) {
    return "\n".repeat((int) text.chars().filter(c -> c == '\n').count());
  }

  private boolean findStart() {
    while (at < text.length() && !sees(Piece.DOWN_SECTION).lookingAt()) {
      Matcher change = sees(DELIMITER);
      if (change.lookingAt()) {
        delimiter = change.group(2);
        at = change.end();
      } else if (text.startsWith(delimiter, at)) {
        at += delimiter.length();
      } else if (Character.isWhitespace(text.charAt(at)) || text.charAt(at) == ';') {
        at++;
      } else if (!skipComment(true)) {
        return true;
      }
    }
    return false;
  }

  private String statement() {
    Matcher use = sees(USE);
    if (use.lookingAt()) {
      at = use.end();
      return use.group();
    }
    boolean program = delimiter.equals(";") && sees(PROGRAM).lookingAt();
    boolean writesRows = sees(WRITES_ROWS).lookingAt();
    boolean executed = false;
    boolean lineStart = false;
    int blocks = 0;
    var sql = new StringBuilder();
    while (at < text.length() && (blocks > 0 || !text.startsWith(delimiter, at))) {
      int start = at;
      char first = text.charAt(at);
      Matcher word = program ? sees(BLOCK_WORD) : null;
      if (text.regionMatches(true, at, "\\g", 0, 2)) {
        at += 2;
        break;
      } else if (first == '\'' || first == '"' || first == '`') {
        String quoted = quoted();
        sql.append(
            writesRows && first != '`' && RawBytes.within(quoted)
                ? RawBytes.asHex(quoted) + lineEnds(quoted)
                : quoted);
      } else if (skipComment(lineStart)) {
        sql.append(' ').append(lineEnds(text.substring(start, at)));
      } else {
        if (executed ? text.startsWith("*/", at) : first == '/' && sees(EXECUTED).lookingAt()) {
          executed = !executed;
          at += 2;
        } else if (word != null && word.lookingAt()) {
          blocks += word.group(1) != null ? 1 : word.group(2) != null ? 0 : -1;
          at = word.end();
        } else {
          at++;
        }
        sql.append(text, start, at);
      }
      lineStart = first == '\n' || (lineStart && Character.isWhitespace(first));
    }
    return sql.toString().strip();
  }

  private String quoted() {
    int start = at;
    char quote = text.charAt(at++);
    while (at < text.length()) {
      char c = text.charAt(at++);
      if (c == quote && (at == text.length() || text.charAt(at) != quote)) {
        break;
      }
      at += c == quote || (c == '\\' && quote != '`') ? 1 : 0;
    }
    at = Math.min(at, text.length());
    return text.substring(start, at);
  }

  /** Two hyphens need a space after them, as 1--1 is a sum, unless they start a line. */
  private boolean skipComment(boolean lineStart) {
    boolean hyphens =
        text.startsWith("--", at)
            && (lineStart
                || at + 2 == text.length()
                || Character.isWhitespace(text.charAt(at + 2)));
    if (hyphens || text.charAt(at) == '#') {
      int end = text.indexOf('\n', at);
      at = end < 0 ? text.length() : end;
      return true;
    }
    int end =
        text.startsWith("/*", at) && !sees(EXECUTED).lookingAt() ? text.indexOf("*/", at + 2) : -1;
    at = end < 0 ? at : end + 2;
    return end >= 0;
  }

  private Matcher sees(Pattern pattern) {
    return pattern.matcher(text).region(at, text.length()).useTransparentBounds(true);
  }
}
