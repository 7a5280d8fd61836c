package dev.lastcall.recordings;

import dev.lastcall.recordings.Rows.Row;
import dev.lastcall.scenario.SetupException;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Where a table's header and data are, judged from its first rows.
 *
 * @param units the row of units below the header; it has no cells if there is none
 * @param data the first rows below the header
 */
record TableLayout(Row header, Row units, List<Row> data) {
  static final Pattern TIME_NAME =
      Pattern.compile(
          "(?i)time|date|stamp|epoch|second|offset|elapsed|minute|arriv|created|(^|[_"
              + " ])(t|ts|at)$");
  private static final Row NO_ROW = new Row(0, List.of());

  static TableLayout of(List<Row> rows) {
    int start = 0;
    while (start < rows.size()
        && (rows.get(start).wordsOnly()
            || numberedHeader(rows.get(start))
            || aboveHeader(rows, start))) {
      start++;
    }
    if (start == rows.size()) {
      throw notARecording();
    }
    List<Row> data = rows.subList(start, rows.size());
    Row last = start > 0 ? rows.get(start - 1) : NO_ROW;
    if (start > 1 && isUnitsOf(rows.get(start - 2), last)) {
      return new TableLayout(rows.get(start - 2), last, data);
    }
    boolean full = last.cells().size() >= Math.min(2, data.get(data.size() / 2).filled());
    return new TableLayout(full ? last : NO_ROW, NO_ROW, data);
  }

  static SetupException notARecording() {
    return new BadRecording(
        "found no rows with a time. A recording is a CSV table with a time column, a reply to"
            + " Prometheus's query_range, or an access log (nginx, Apache, Envoy, HAProxy, an AWS"
            + " load balancer, W3C or JSON lines), as text or gzipped");
  }

  /** The last line that is not data. */
  long lastHeaderLine() {
    return header.equals(NO_ROW) ? data.get(0).line() - 1 : Math.max(header.line(), units.line());
  }

  int width() {
    return (header.equals(NO_ROW) ? data.get(0) : header).cells().size();
  }

  String name(int column) {
    return header.cell(column).isEmpty() ? "column " + (column + 1) : header.cell(column);
  }

  List<String> names(List<Integer> columns) {
    return columns.stream().map(this::name).toList();
  }

  List<Integer> columns(IntPredicate test) {
    return IntStream.range(0, width()).filter(test).boxed().toList();
  }

  /** The first column with such a name, or -1. */
  int named(String regex) {
    return first(column -> Options.fold(name(column)).matches(regex));
  }

  int first(IntPredicate test) {
    return IntStream.range(0, width()).filter(test).findFirst().orElse(-1);
  }

  boolean isFilled(int column) {
    return mostly(column, cell -> true);
  }

  /** Whether most of a column's cells pass, leaving out those that are marked as missing. */
  boolean mostly(int column, Predicate<String> test) {
    List<String> cells =
        data.stream()
            .map(row -> row.cell(column))
            .filter(cell -> !CellNumber.MISSING.equals(CellNumber.parse(cell)))
            .toList();
    return !cells.isEmpty() && cells.stream().filter(test).count() * 2 >= cells.size();
  }

  /** Export details such as "Exported, 2026-03-01 12:00" look like data, but the header follows. */
  private static boolean aboveHeader(List<Row> rows, int index) {
    for (int i = index + 1; i < Math.min(rows.size() - 1, 12); i++) {
      Row row = rows.get(i);
      if (namesATime(row) && row.filled() >= rows.get(i + 1).filled()) {
        return rows.subList(0, index).stream()
                .noneMatch(earlier -> earlier.cells().equals(row.cells()))
            && !shape(rows.get(index)).equals(shape(rows.get(i + 1)));
      }
    }
    return false;
  }

  /** A header may name its series by numbers, such as the statuses 200 and 503. */
  private static boolean numberedHeader(Row row) {
    return row.cells().stream().anyMatch(cell -> cell.matches("(?i)time(stamp)?"))
        && row.cells().stream().allMatch(cell -> Timestamp.parse(cell) == null);
  }

  private static List<Integer> shape(Row row) {
    return row.cells().stream()
        .map(cell -> Timestamp.parse(cell) != null ? 2 : CellNumber.isNumber(cell) ? 1 : 0)
        .toList();
  }

  private static boolean namesATime(Row row) {
    return row.wordsOnly() && row.cells().stream().anyMatch(cell -> TIME_NAME.matcher(cell).find());
  }

  /** The header is the last full row of words, unless that is the units of the row before it. */
  private static boolean isUnitsOf(Row before, Row last) {
    Predicate<String> isUnit =
        cell ->
            cell.length() <= 3
                || cell.matches("[(\\[].*")
                || UnitSuffix.unitOf(Options.fold(cell)) != null;
    return before.filled() >= Math.max(2, last.filled())
        && namesATime(before)
        && (last.cells().stream().allMatch(isUnit) || !namesATime(last));
  }
}
