package dev.lastcall.engine.dependency.postgres;

import dev.lastcall.engine.dependency.sql.Piece;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Cuts a script into statements, and commands that start with a backslash, where psql would. */
final class PsqlSplitter {
  private static final Pattern WORD = Pattern.compile("[\\w\\P{ASCII}][\\w$\\P{ASCII}]*");
  private static final Pattern DOLLAR_TAG = Pattern.compile("\\$(?!\\d)[\\w\\P{ASCII}]*\\$");
  private static final Pattern COPY_IN = Pattern.compile("(?is)copy\\s.*\\sfrom\\s+stdin\\b.*");
  private static final Pattern COPY_END = Pattern.compile("(?md)^\\\\\\.$");

  private final String text;
  private int at;
  private int line = 1;
  private int counted;

  private PsqlSplitter(String text) {
    this.text = text;
  }

  /** An unclosed quote or comment runs to the end, for PostgreSQL to report. */
  static List<Piece> split(String text) {
    var splitter = new PsqlSplitter(text);
    List<Piece> pieces = new ArrayList<>();
    while (splitter.findStart()) {
      pieces.add(splitter.piece());
    }
    return pieces;
  }

  private boolean findStart() {
    while (at < text.length() && !sees(Piece.DOWN_SECTION).lookingAt()) {
      if (Character.isWhitespace(text.charAt(at)) || text.charAt(at) == ';') {
        at++;
      } else if (!skipComment()) {
        return true;
      }
    }
    return false;
  }

  private Piece piece() {
    int start = at;
    line += (int) text.substring(counted, start).chars().filter(c -> c == '\n').count();
    counted = start;
    if (text.charAt(at) == '\\') {
      skipPast("\n");
      return new Piece(line, text.substring(start, at).strip(), null);
    }
    skipStatement();
    String sql = text.substring(start, at);
    return new Piece(line, sql, COPY_IN.matcher(sql).matches() ? rows() : null);
  }

  private void skipStatement() {
    int parentheses = 0;
    int blocks = 0;
    String previous = "";
    while (at < text.length() && (text.charAt(at) != ';' || parentheses > 0 || blocks > 0)) {
      if (Character.isWhitespace(text.charAt(at))) {
        at++;
      } else if (!skipComment()) {
        String token = token();
        switch (token) {
          case "(" -> parentheses++;
          case ")" -> parentheses--;
          case "atomic" -> blocks += previous.equals("begin") ? 1 : 0;
          case "case" -> blocks += blocks > 0 ? 1 : 0;
          case "end" -> blocks -= blocks > 0 ? 1 : 0;
          default -> {}
        }
        previous = token;
      }
    }
  }

  /** Moves past a word, a quoted text or a sign, and returns the word in lower case or the sign. */
  private String token() {
    char first = text.charAt(at);
    Matcher word = sees(WORD);
    Matcher tag = sees(DOLLAR_TAG);
    if (text.regionMatches(true, at, "e'", 0, 2)) {
      skipEscapedText();
    } else if (word.lookingAt()) {
      at = word.end();
      return word.group().toLowerCase(Locale.ROOT);
    } else if (tag.lookingAt()) {
      at = tag.end();
      skipPast(tag.group());
    } else {
      at++;
      if (first == '\'' || first == '"') {
        skipPast(String.valueOf(first));
      }
    }
    return String.valueOf(first);
  }

  private void skipEscapedText() {
    at += 2;
    while (at < text.length() && (text.charAt(at) != '\'' || text.startsWith("''", at))) {
      at += text.charAt(at) == '\\' || text.charAt(at) == '\'' ? 2 : 1;
    }
    at = Math.min(at + 1, text.length());
  }

  private boolean skipComment() {
    if (text.startsWith("--", at)) {
      skipPast("\n");
      return true;
    }
    int depth = 0;
    for (int i = at; i < text.length() && (depth > 0 || text.startsWith("/*", i)); i++) {
      if (text.startsWith("/*", i) || text.startsWith("*/", i)) {
        depth += text.charAt(i++) == '/' ? 1 : -1;
        if (depth == 0) {
          at = i + 1;
          return true;
        }
      }
    }
    return false;
  }

  private String rows() {
    skipPast("\n");
    int start = at;
    Matcher end = sees(COPY_END);
    boolean found = end.find();
    at = found ? end.end() : text.length();
    return text.substring(start, found ? end.start() : at);
  }

  private void skipPast(String end) {
    int found = text.indexOf(end, at);
    at = found < 0 ? text.length() : found + end.length();
  }

  private Matcher sees(Pattern pattern) {
    return pattern.matcher(text).region(at, text.length());
  }
}
