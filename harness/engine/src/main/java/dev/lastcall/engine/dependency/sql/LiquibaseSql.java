package dev.lastcall.engine.dependency.sql;

import dev.lastcall.engine.dependency.InputFiles;
import dev.lastcall.engine.dependency.sql.ChangeSet.Otherwise;
import dev.lastcall.engine.dependency.sql.ChangeSet.Precondition;
import dev.lastcall.scenario.SetupException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads Liquibase's formatted SQL as an update of an empty database, with no context. */
final class LiquibaseSql {
  private static final Pattern FIRST_LINE = Pattern.compile("(?i)\\s*--\\s*liquibase\\s*formatted");
  private static final Pattern DIRECTIVE =
      Pattern.compile(
          "(?i)\\s*--\\s*(changeset(?=\\s[^:]+:)|property(?=\\s.*:)|preconditions"
              + "|precondition-[\\w-]+|ignoreLines:|include(?:All)?(?=\\s+(?:file|path):))(.*)");
  private static final Pattern SQL_CHECK =
      Pattern.compile("(?i)(?:expectedResult:)?(?:(\\w+)|'([^']+)'|\"([^\"]+)\") (.+)");
  private static final Pattern ROLLBACK =
      Pattern.compile("(?i)\\s*/\\*\\s*liquibase\\s*rollback\\s*");

  private record Directive(int line, String name, String rest) {
    String get(String attribute) {
      Matcher value =
          Pattern.compile("(?i)(?<!\\S)" + attribute + ":\\s?(?:\"([^\"]*)\"|(\\S+))")
              .matcher(rest);
      return !value.find() ? "" : value.group(1) != null ? value.group(1) : value.group(2);
    }

    boolean is(String attribute, String value) {
      return get(attribute).equalsIgnoreCase(value);
    }

    /** A context or label with an @ must be asked for. Any other runs when none is given. */
    boolean applies(String platform) {
      List<String> systems = List.of(get("dbms").toLowerCase(Locale.ROOT).split("\\s*,\\s*", -1));
      boolean listed = systems.contains(platform) || systems.contains("all");
      boolean onlyExcludes = systems.stream().noneMatch(name -> name.matches("[^!].*"));
      return (listed || onlyExcludes)
          && !systems.contains("!" + platform)
          && !is("ignore", "true")
          && !(get("context") + get("contextFilter")).startsWith("@")
          && !get("labels").startsWith("@");
    }
  }

  private final Path file;
  private final SqlDialect dialect;
  private final Map<String, String> properties;
  private final List<ChangeSet> changeSets = new ArrayList<>();
  private final List<Directive> conditions = new ArrayList<>();
  private final StringBuilder body = new StringBuilder();
  private Directive current = new Directive(0, "", "");

  private LiquibaseSql(Path file, SqlDialect dialect, Map<String, String> properties) {
    this.file = file;
    this.dialect = dialect;
    this.properties = properties;
  }

  static boolean fits(String text) {
    return FIRST_LINE.matcher(text).lookingAt();
  }

  /** The file's properties are added to those given, since later files may use them. */
  static List<ChangeSet> read(
      Path file, String text, SqlDialect dialect, Map<String, String> properties) {
    var reader = new LiquibaseSql(file, dialect, properties);
    List<String> lines = text.lines().toList();
    for (int i = 0; i < lines.size(); i++) {
      int last = reader.take(lines, i);
      reader.body.append("\n".repeat(last - i));
      i = last;
    }
    reader.endChangeSet();
    return reader.changeSets;
  }

  /** Takes a line, and returns the index of the last one that it makes Liquibase pass over. */
  private int take(List<String> lines, int index) {
    Matcher parts = DIRECTIVE.matcher(lines.get(index));
    if (!parts.matches()) {
      boolean rollback = ROLLBACK.matcher(lines.get(index)).matches();
      body.append(rollback ? "" : lines.get(index)).append('\n');
      return rollback ? find(lines, index, ".*\\*/\\s*") : index;
    }
    body.append('\n');
    var directive =
        new Directive(index + 1, parts.group(1).toLowerCase(Locale.ROOT), parts.group(2).strip());
    switch (directive.name) {
      case "changeset" -> {
        endChangeSet();
        current = directive;
      }
      case "property" -> {
        if (directive.applies(dialect.platforms().get(0))) {
          properties.putIfAbsent(directive.get("name"), directive.get("value"));
        }
      }
      case "ignorelines:" -> {
        return directive.rest.matches("\\d{1,6}")
            ? index + Integer.parseInt(directive.rest)
            : find(lines, index, "(?i)\\s*--\\s*ignoreLines:end\\s*");
      }
      case "include", "includeall" -> throw unsupported(directive);
      default -> conditions.add(directive);
    }
    return index;
  }

  private int find(List<String> lines, int start, String end) {
    for (int i = start + 1; i < lines.size(); i++) {
      if (lines.get(i).matches(end)) {
        return i;
      }
    }
    throw InputFiles.problem(file, start + 1L, "this block has no end");
  }

  private void endChangeSet() {
    List<Piece> pieces =
        split(filled(body.toString())).stream()
            .map(piece -> new Piece(current.line + piece.line(), piece.sql(), piece.rows()))
            .toList();
    if (current.line == 0 && !pieces.isEmpty()) {
      throw InputFiles.problem(
          file,
          pieces.get(0).line(),
          "Liquibase runs no SQL before the first \"--changeset author:id\". Add one.");
    }
    if (current.applies(dialect.platforms().get(0))) {
      changeSets.add(
          new ChangeSet(
              pieces,
              preconditions(),
              !current.is("runInTransaction", "false"),
              current.is("failOnError", "false")));
    }
    body.setLength(0);
    conditions.clear();
  }

  private List<Piece> split(String sql) {
    String delimiter = current.get("endDelimiter").replaceAll("\\\\n|\\\\s\\*|\\\\", "");
    boolean usual = delimiter.isEmpty() || delimiter.equals(";");
    String start = delimiter.matches("/|\\w+") ? "(?:^|(?<=;))\\h*" : "";
    String end =
        usual
            ? "(?<=\n)/(?=(?:\\s|--.*+)*+\\z)"
            : "(?im)" + start + Pattern.quote(delimiter) + "\\h*$";
    return dialect.splitChangeSet(
        List.of(sql.split(end, -1)), usual && !current.is("splitStatements", "false"));
  }

  private List<Precondition> preconditions() {
    Directive policy =
        conditions.stream()
            .filter(directive -> directive.name.equals("preconditions"))
            .findFirst()
            .orElse(new Directive(0, "", ""));
    List<Precondition> all = new ArrayList<>();
    for (Directive condition : conditions) {
      Matcher check = SQL_CHECK.matcher(filled(condition.rest));
      String expected = "true";
      String query;
      if (condition.name.equals("preconditions")) {
        continue;
      } else if (condition.name.equals("precondition-sql-check") && check.matches()) {
        expected = check.group(check.group(1) != null ? 1 : check.group(2) != null ? 2 : 3);
        query = check.group(4);
      } else if (condition.name.matches("precondition-(table|view)-exists")) {
        String table = filled(condition.get("table") + condition.get("view"));
        query = dialect.tableExists(filled(condition.get("schema")), table);
      } else {
        throw unsupported(condition);
      }
      all.add(
          new Precondition(
              new Piece(condition.line, query, null),
              expected,
              otherwise(policy.get("onFail")),
              otherwise(policy.get("onError"))));
    }
    return all;
  }

  private static Otherwise otherwise(String word) {
    return switch (word.toUpperCase(Locale.ROOT)) {
      case "MARK_RAN", "CONTINUE" -> Otherwise.SKIP;
      case "WARN" -> Otherwise.RUN;
      default -> Otherwise.HALT;
    };
  }

  /** As in Liquibase, a name with no property stays as it is written. */
  private String filled(String text) {
    return Pattern.compile("\\$\\{([^}\\n]+)}")
        .matcher(text)
        .replaceAll(
            name -> Matcher.quoteReplacement(properties.getOrDefault(name.group(1), name.group())));
  }

  private SetupException unsupported(Directive directive) {
    String problem = "Lastcall cannot apply this --" + directive.name + ". " + Changelogs.ADVICE;
    return InputFiles.problem(file, directive.line, problem);
  }
}
